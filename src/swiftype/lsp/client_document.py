"""The server's copy of a client's text, and its guess at which changes were typed."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from swiftype.editing.text.buffer import Fragment, Position
from swiftype.editing.text.document import Change, Document, Origin


class Offered(NamedTuple):
    """A text that the client was told it may put at `start`."""

    start: Position
    text: str


class ClientDocument(Document):
    """It keeps no history, since undoing is the client's job."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.offered: Sequence[Offered] = ()

    def follow(self, start: Position, end: Position, text: str) -> None:
        """Clients may send a whole line or file for one key, so only what differs is changed."""
        start, end = sorted([start, end])
        old, new = self.buffer.between(start, end).plain(), Fragment.of(text).plain()
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        start = Fragment.of(old[:head]).end_from(start)
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        if old or new:
            change = Change(start, Fragment.of(old), Fragment.of(new), self._origin(start, new))
            self.cursor = start
            self._apply(change)

    def _origin(self, start: Position, inserted: str) -> Origin:
        """The protocol does not tell. When in doubt it is a paste, which is never learned."""
        if len(inserted.strip()) <= 1:
            return "typed"
        row, column = start
        for place, text in self.offered:
            if place.row == row and place.column <= column:
                written = self.lines[row][place.column : column] + inserted.rstrip()
                if text.startswith(written):
                    return "accepted"
        return "pasted"
