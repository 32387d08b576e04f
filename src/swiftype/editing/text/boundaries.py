"""Where the cursor may stop: between whole graphemes, and at the edges of words."""

from collections.abc import Callable

import regex

from swiftype.editing.text.buffer import Position

Boundary = Callable[[list[str], Position], Position]  # The next such stop from a position.

GRAPHEME = regex.compile(r"\X")  # Unicode's extended grapheme cluster (UAX #29).
_WORD = r"\w+(?:['’]\w+)*"
_WORD_AHEAD = regex.compile(rf"\s*(?:{_WORD}|(?:(?![\w\s])\X)+)?")  # A word, or a run of signs.
_WORD_BEHIND = regex.compile(rf"(?r)(?:{_WORD}|[^\w\s]+)?\s*")  # (?r) matches backwards.


def grapheme_start(line: str, column: int) -> int:
    """The start of the grapheme that ends at `column`: a flag or a family emoji is one grapheme."""
    # Flags pair up from the left, so go back to a place that is surely a boundary.
    start = column - 1
    while start > 0 and not line[start - 1 : start + 1].isascii() and line[start] != " ":
        start -= 1
    return max(grapheme.start() for grapheme in GRAPHEME.finditer(line, start, column))


def grapheme_before(lines: list[str], position: Position) -> Position:
    row, column = position
    if column:
        return Position(row, grapheme_start(lines[row], column))
    return Position(row - 1, len(lines[row - 1])) if row else position


def grapheme_after(lines: list[str], position: Position) -> Position:
    row, column = position
    if grapheme := GRAPHEME.match(lines[row], column):
        return Position(row, grapheme.end())
    return Position(row + 1, 0) if row + 1 < len(lines) else position


def word_before(lines: list[str], position: Position) -> Position:
    word = _WORD_BEHIND.match(lines[position.row], 0, position.column)
    if word and word[0]:
        return Position(position.row, word.start())
    return grapheme_before(lines, position)


def word_after(lines: list[str], position: Position) -> Position:
    word = _WORD_AHEAD.match(lines[position.row], position.column)
    if word and word[0]:
        return Position(position.row, word.end())
    return grapheme_after(lines, position)


def word_around(lines: list[str], position: Position) -> tuple[Position, Position]:
    row, column = position
    for word in regex.finditer(_WORD, lines[row]):
        if word.start() <= column <= word.end():
            return Position(row, word.start()), Position(row, word.end())
    return position, position
