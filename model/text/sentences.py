"""Running text as folded tokens with sentence boundaries, one chunk at a time."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from swiftype.model.text import tokeniser as rules
from swiftype.model.text.tokeniser import BOUNDARY, Tokeniser

_CACHED_CHUNKS = 1 << 14
_LONGEST_CACHED_CHUNK = 100
# Wrapped prose has lines of about this length. Outside it, a line break is the writer's own.
_WRAPPED_LINE = range(40, 101)
_QUOTE_MARKS = re.compile(r"[ \t]*(?:>[ \t]*)*")
_NEW_ITEM = re.compile(r"[-*+•#]+\s|\d+[.)]\s")


class Token(NamedTuple):
    spelling: str
    form: str
    traits: int


START = Token(BOUNDARY, BOUNDARY, 0)


@cache
def chunk_cutter(tokeniser: Tokeniser) -> Callable[[str], tuple[Token, ...]]:
    def traits(form: str) -> int:
        return rules.IS_WORD * rules.is_word(form) if tokeniser.is_verbatim else rules.traits(form)

    def cut(chunk: str) -> tuple[Token, ...]:
        return tuple(
            Token(tokeniser.fold(form), form, traits(form)) for form in tokeniser.cut(chunk)
        )

    cached = lru_cache(_CACHED_CHUNKS)(cut)
    return lambda chunk: cached(chunk) if len(chunk) <= _LONGEST_CACHED_CHUNK else cut(chunk)


def line_tokens(line: str, tokeniser: Tokeniser, previous: Token = START) -> Iterator[Token]:
    """The tokens that follow `previous`, with `START` between sentences."""
    cut = chunk_cutter(tokeniser)
    for chunk in line.split(" "):
        for token in cut(chunk):
            if previous.traits & _ENDINGS and rules.breaks_between(previous.traits, token.traits):
                yield START
            yield token
            previous = token


_ENDINGS = rules.ENDS_SENTENCE | rules.MAY_END_SENTENCE


def without_quote_marks(line: str) -> str:
    match = _QUOTE_MARKS.match(line)
    return line[match.end() :] if match else line


def carries_over(line: str, next_line: str) -> bool:
    """Whether a sentence goes on across a line break, as it does in hard-wrapped text."""
    line, next_line = line.rstrip(), without_quote_marks(next_line)
    if not without_quote_marks(line) or line.startswith("#") or _NEW_ITEM.match(next_line):
        return False
    if len(line) < _WRAPPED_LINE.start:
        return line[-1].isalpha() and not next_line[:1].isupper()
    return len(line) in _WRAPPED_LINE
