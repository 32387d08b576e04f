"""The part of the wrapped text that is on screen.

It is held as the place of its first row, never as an offset from the top of the document. So only
lines near the screen are wrapped, and a key costs the same in a long text as in a short one.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from swiftype.editing.text.boundaries import grapheme_start
from swiftype.editing.text.buffer import Position
from swiftype.editing.text.layout import cells, column_at, row_starts


class Row(NamedTuple):
    """One row of the screen: columns `start:end` of a line."""

    line: int
    start: int
    end: int
    is_last: bool

    def holds(self, position: Position) -> bool:
        return position.row == self.line and self.start <= position.column < self.end + self.is_last


class Viewport:
    def __init__(self, lines: list[str], width: int = 76, height: int = 20) -> None:
        self.width, self.height = width, height
        self._lines = lines
        self._top = Position(0, 0)

    def row_at(self, position: Position) -> Row:
        line = min(position.row, len(self._lines) - 1)
        starts = row_starts(self._lines[line], self.width)
        index = bisect_right(starts, position.column)
        is_last = index == len(starts)
        end = len(self._lines[line]) if is_last else starts[index]
        return Row(line, starts[index - 1], end, is_last)

    def text_of(self, row: Row) -> str:
        return self._lines[row.line][row.start : row.end]

    def x_of(self, position: Position) -> int:
        return cells(self._lines[position.row][self.row_at(position).start : position.column])

    def position_in(self, row: Row, x: int) -> Position:
        column = row.start + column_at(self.text_of(row), x)
        if column == row.end and not row.is_last:
            column = grapheme_start(self._lines[row.line], column)
        return Position(row.line, column)

    def position_at(self, x: int, y: int) -> Position:
        return self.position_in(self.step(self.row_at(self._top), y), x)

    def step(self, row: Row, distance: int) -> Row:
        """The row that far below, or above if negative, as far as the text goes."""
        for _ in range(abs(distance)):
            row = (self._below(row) if distance > 0 else self._above(row)) or row
        return row

    def visible(self) -> Iterator[Row]:
        row: Row | None = self.row_at(self._top)
        for _ in range(self.height):
            if row is None:
                return
            yield row
            row = self._below(row)

    def scroll(self, distance: int) -> None:
        self._start_at(self.step(self.row_at(self._top), distance))

    def centre(self, position: Position) -> None:
        self._start_at(self.step(self.row_at(position), -(self.height // 2)))

    def reveal(self, position: Position) -> None:
        """Scroll just enough to show `position` with a little of the text around it."""
        margin = min(2, (self.height - 1) // 3)
        row, top = self.row_at(position), self.row_at(self._top)
        latest = self.step(row, -margin)
        earliest = self.step(row, margin + 1 - self.height)
        self._start_at(max(earliest, min(top, latest)))

    def _start_at(self, row: Row) -> None:
        self._top = Position(row.line, row.start)

    def _below(self, row: Row) -> Row | None:
        if not row.is_last:
            return self.row_at(Position(row.line, row.end))
        return self.row_at(Position(row.line + 1, 0)) if row.line + 1 < len(self._lines) else None

    def _above(self, row: Row) -> Row | None:
        if row.start:
            return self.row_at(Position(row.line, row.start - 1))
        if not row.line:
            return None
        return self.row_at(Position(row.line - 1, len(self._lines[row.line - 1])))
