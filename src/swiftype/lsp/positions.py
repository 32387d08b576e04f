"""The one place that converts between a client's code units and Python's characters.

pygls has a codec too, but it walks a line in Python, and a line may be a whole chapter.
"""

from bisect import bisect_right
from collections.abc import Sequence

from lsprotocol import types

from swiftype.editing.text.buffer import Position

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_STRIDE = 1024  # Characters before the cursor that stay out of the cached start of its line.


class Positions:
    def __init__(self, encoding: str) -> None:
        self._codec, self._unit_bytes = _CODECS[encoding]
        # The start of the latest line, and its units. Typing further on leaves both true.
        self._head, self._head_units = "", 0

    def from_client(self, lines: Sequence[str], position: types.Position) -> Position:
        """A place past an end falls back to that end, and one inside a character to its start."""
        if position.line >= len(lines):
            return Position(len(lines) - 1, len(lines[-1]))
        line, units = lines[position.line], position.character
        if line.isascii():
            return Position(position.line, min(units, len(line)))
        if units < self._head_units or not line.startswith(self._head):
            self._head, self._head_units = "", 0
        first, left = len(self._head), units - self._head_units
        rest = line[first : first + left]
        count = bisect_right(range(len(rest)), left, key=lambda at: self._units(rest[: at + 1]))
        if count > 2 * _STRIDE:
            self._head = line[: first + count - _STRIDE]
            self._head_units += self._units(self._head[first:])
        return Position(position.line, first + count)

    def to_client(self, line: str, columns: Sequence[int]) -> list[int]:
        """Several at once, since the line is compared with the latest only once."""
        if line.isascii():
            return list(columns)
        is_known = len(self._head) <= min(columns, default=0) and line.startswith(self._head)
        first, units = (len(self._head), self._head_units) if is_known else (0, 0)
        return [units + self._units(line[first:column]) for column in columns]

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit_bytes
