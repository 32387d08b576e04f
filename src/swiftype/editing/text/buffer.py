"""Lines of text, each with the line end it came with, so that what is not edited never changes."""

import re
from typing import NamedTuple, Self

# Not str.splitlines, which also cuts at form feeds and U+2028.
_LINE_END = re.compile(r"(\r\n|\n|\r)")


class Position(NamedTuple):
    row: int
    column: int


class Fragment(NamedTuple):
    """A stretch of text. There is one ending between each two lines."""

    lines: tuple[str, ...]
    endings: tuple[str, ...]

    @classmethod
    def of(cls, text: str, newline: str | None = None) -> Self:
        """Cut `text` into lines, which keep their own ends unless `newline` is given."""
        parts = _LINE_END.split(text)
        lines = tuple(parts[::2])
        return cls(lines, (newline,) * (len(lines) - 1) if newline else tuple(parts[1::2]))

    def exact(self) -> str:
        parts = [""] * (2 * len(self.lines) - 1)
        parts[::2], parts[1::2] = self.lines, self.endings
        return "".join(parts)

    def plain(self) -> str:
        return "\n".join(self.lines)

    def end_from(self, start: Position) -> Position:
        if len(self.lines) == 1:
            return Position(start.row, start.column + len(self.lines[0]))
        return Position(start.row + len(self.lines) - 1, len(self.lines[-1]))


class Buffer:
    def __init__(self, text: str = "") -> None:
        whole = Fragment.of(text)
        self.lines = list(whole.lines)
        self._endings = list(whole.endings)
        # New lines end the way most of the file's lines do.
        self.newline = max(("\n", "\r\n", "\r"), key=self._endings.count)

    @property
    def end(self) -> Position:
        return Position(len(self.lines) - 1, len(self.lines[-1]))

    def whole(self) -> Fragment:
        return Fragment(tuple(self.lines), tuple(self._endings))

    def between(self, start: Position, end: Position) -> Fragment:
        lines = self.lines[start.row : end.row + 1]
        lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        return Fragment(tuple(lines), tuple(self._endings[start.row : end.row]))

    def replace(self, start: Position, end: Position, fragment: Fragment) -> None:
        lines = list(fragment.lines)
        lines[0] = self.lines[start.row][: start.column] + lines[0]
        lines[-1] += self.lines[end.row][end.column :]
        self.lines[start.row : end.row + 1] = lines
        self._endings[start.row : end.row] = fragment.endings

    def before(self, position: Position, length: int) -> str:
        """About `length` to twice `length` characters that lead to `position`, with line feeds."""
        row, column = position
        # In a long line the start moves in strides and between words, so that the predictor can
        # keep what it has read from one key to the next.
        start = max(0, column // length - 1) * length
        if start:
            start = self.lines[row].find(" ", start, start + length // 2) + 1 or start
        parts = [self.lines[row][start:column]]
        room = length - column - 1
        while row > 0 and room > 0:
            row -= 1
            parts.append(self.lines[row][-room:])
            room -= len(parts[-1]) + 1
        return "\n".join(reversed(parts))

    def back(self, position: Position, characters: int) -> Position:
        """The place that many characters earlier. A line end counts as one."""
        row, column = position
        while characters > column:
            characters -= column + 1
            row -= 1
            column = len(self.lines[row])
        return Position(row, column - characters)
