"""The words of a line that look misspelled. Names and code are left alone."""

import re
from collections.abc import Collection, Iterator, Sequence

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.spelling.compounds import is_compound
from swiftype.model.text.cursor import is_prose, read_cursor
from swiftype.model.text.tokeniser import MAX_WORD_LENGTH, word_spans

_CHUNKS = re.compile(r"\S+")


def misspelled_spans(
    line: str, languages: Sequence[Sources], accepted: Collection[str]
) -> Iterator[tuple[int, int]]:
    """A word must be right in none of the languages, and near a word of one."""
    for chunk in _CHUNKS.finditer(line):
        for start, end in word_spans(chunk[0]) if is_prose(chunk[0]) else ():
            start, end = start + chunk.start(), end + chunk.start()
            written = line[start:end]
            if len(written) > MAX_WORD_LENGTH or written in accepted:
                continue
            if any(_passes(sources, line, start, end) for sources in languages):
                continue
            if any(_looks_wrong(sources, written) for sources in languages):
                yield start, end


def _passes(sources: Sources, line: str, start: int, end: int) -> bool:
    written, tokeniser = line[start:end], sources.model.tokeniser
    word = tokeniser.fold(written)
    if tokeniser.is_verbatim or word in sources.filter.preferred:
        return tokeniser.is_verbatim
    for each in (word, word.removesuffix("'s")):
        if sources.model.find(each) is not None or sources.is_users_own(each):
            return True
    if not written[1:].islower() or is_compound(sources, word):
        return True
    if written[0].isupper() and not sources.noun_capitals:
        cursor = read_cursor(line[max(start - 100, 0) : end], tokeniser, 2)
        return cursor is None or not cursor.place.starts_sentence
    return False


def _looks_wrong(sources: Sources, written: str) -> bool:
    word = sources.model.tokeniser.fold(written)
    return word in sources.filter.preferred or sources.speller.looks_wrong(word)
