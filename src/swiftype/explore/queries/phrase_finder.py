"""The places of a phrase in text. A pattern finds the likely ones, and the tokeniser decides."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from swiftype.model.text import tokeniser as rules
from swiftype.model.text.language import APOSTROPHES
from swiftype.model.text.tokeniser import BOUNDARY, MARKERS, Tokeniser, is_word

# Something that every token of a class holds.
_SIGNS = {
    rules.NUMBER: r"\p{N}",
    rules.LINK: r"[.@:][\w/]",
    rules.HANDLE: "@",
    rules.HASHTAG: "#",
    rules.EMOJI: r"[\p{So}\p{Extended_Pictographic}]",
    rules.UNKNOWN: rf"\S{{{rules.MAX_WORD_LENGTH}}}",
}
_LAST_SPACE = regex.compile(r"(?r)\s")  # `(?r)` searches backwards.
_CHUNK = regex.compile(r"\S*")


class PhraseFinder:
    """`<num>` in a phrase finds any number, and `2012` only itself."""

    def __init__(self, phrase: Sequence[str], tokeniser: Tokeniser) -> None:
        self.tokeniser = tokeniser
        self._tokens = [token for token in phrase if token != BOUNDARY]
        self._likely = regex.compile(_pattern(self._tokens), regex.IGNORECASE)
        # As many chunks of one line as the phrase has tokens: it can be no longer than that.
        self._reach = regex.compile(rf"(?:\S*+[^\S\n]*+){{{len(self._tokens)}}}")

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """`text` has been through the tokeniser's `cleaned`."""
        end = 0
        while likely := self._likely.search(text, end, concurrent=True):
            space = _LAST_SPACE.search(text, end, likely.start())
            start = space.end() if space else end
            chunk, reach = _CHUNK.match(text, start), self._reach.match(text, start)
            assert chunk and reach
            end = max(chunk.end(), likely.start() + 1)
            for first, last in self._exact_spans(reach[0]):
                if start + first < end:
                    yield start + first, start + last

    def _exact_spans(self, text: str) -> Iterator[tuple[int, int]]:
        spans, fold, size = self.tokeniser.spans(text), self.tokeniser.fold, len(self._tokens)
        names = [
            {fold(token), fold(text[start:end])} if token in MARKERS else {fold(token)}
            for token, (start, end) in zip(self.tokeniser.cut(text), spans, strict=True)
        ]
        for first in range(len(names) - size + 1):
            if all(fold(token) in names[first + n] for n, token in enumerate(self._tokens)):
                yield spans[first][0], spans[first + size - 1][1]


def _pattern(tokens: Sequence[str]) -> str:
    """It matches every place of the tokens, and some others. With no tokens it never matches."""
    parts = []
    for previous, token in pairwise(["", *tokens]):
        if previous:
            parts.append(r"\S*" * (previous in MARKERS) + r"[^\S\n]*" + r"\S*" * (token in MARKERS))
        parts.append(_token_pattern(token))
    return "".join(parts) or "(?!)"


def _token_pattern(token: str) -> str:
    """A mark outside ASCII may have been normalised, so any run of marks passes for it."""
    if token in MARKERS:
        return f"(?:{_SIGNS[token]}|{token})"
    if not any(map(str.isalnum, token)) and not token.isascii():
        return r"[\p{P}\p{S}\p{M}\p{Cf}\p{Cn}]+"
    written = f"[{APOSTROPHES}]".join(map(regex.escape, token.split("'")))
    return rf"(?<!\p{{L}}){written}(?!\p{{L}})" if is_word(token) and token.isalpha() else written
