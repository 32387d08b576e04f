"""Misspelled words: which to underline, and the way back to the last one."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from swiftype.editing.text.buffer import Position
from swiftype.editing.text.document import Document
from swiftype.editing.text.layout import row_starts, rows_of
from swiftype.model.suggestion import Suggestion

if TYPE_CHECKING:
    from swiftype.editing.text_index import TextIndex
    from swiftype.model.predictor import Predictor

# How far back one key press looks, in characters.
_REACH = 20_000
_PIECE = 500  # A long line is checked in pieces, so that only its end need be read.


class SpellFixState(NamedTuple):
    """The cursor has gone back to a misspelled word, and the bar shows its corrections."""

    start: Position
    end: Position
    corrections: list[Suggestion]
    return_to: Position


class SpellChecker:
    def __init__(self, document: Document, predictor: "Predictor", index: "TextIndex") -> None:
        self._document = document
        self._predictor = predictor
        self._index = index
        # Each row on screen is asked about after every key, and few of them have changed.
        self.misspellings = lru_cache(maxsize=1024)(self._misspellings)

    def last_before(self, limit: Position) -> tuple[Position, Position] | None:
        """The nearest misspelled word that starts before `limit`."""
        reach = _REACH
        for row in range(limit.row, -1, -1):
            line = self._document.lines[row]
            pieces = zip(row_starts(line, _PIECE), rows_of(line, _PIECE), strict=True)
            for offset, piece in reversed(list(pieces)):
                if Position(row, offset) >= limit:
                    continue
                for start, end in reversed(self.misspellings(piece)):
                    if Position(row, offset + start) < limit:
                        return Position(row, offset + start), Position(row, offset + end)
                reach -= len(piece) + 1
                if reach < 0:
                    return None
        return None

    def corrections(self, before: str, count: int) -> list[Suggestion]:
        return self._predictor.corrections(before, k=count, document=self._index.cache())

    def _misspellings(self, text: str) -> list[tuple[int, int]]:
        return self._predictor.misspellings(text, document=self._index.cache())
