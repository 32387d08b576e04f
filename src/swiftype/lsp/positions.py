"""The one place that converts between a client's code units and Python's characters.

pygls has a codec too, but it walks a line in Python, and a paragraph is one line.
"""

from collections.abc import Sequence

from lsprotocol import types

from swiftype.tui.text.buffer import Position

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, encoding: str) -> None:
        self._codec, self._unit_bytes = _CODECS[encoding]

    def from_client(self, lines: Sequence[str], position: types.Position) -> Position:
        """A place past an end falls back to that end, and one inside a character to its start."""
        if position.line >= len(lines):
            return Position(len(lines) - 1, len(lines[-1]))
        line, units = lines[position.line], position.character
        if line.isascii():
            return Position(position.line, min(units, len(line)))
        encoded = self._encoded(line[:units])[: units * self._unit_bytes]
        # Decoding drops a character that was cut, but also the lone surrogates that JSON allows.
        column = len(encoded.decode(self._codec, "ignore"))
        while column < len(line) and self._units(line[: column + 1]) <= units:
            column += 1
        return Position(position.line, column)

    def to_client(self, lines: Sequence[str], row: int, start: int, end: int) -> types.Range:
        line = lines[row]
        first, last = (at if line.isascii() else self._units(line[:at]) for at in (start, end))
        return types.Range(types.Position(row, first), types.Position(row, last))

    def _units(self, text: str) -> int:
        return len(self._encoded(text)) // self._unit_bytes

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "surrogatepass")
