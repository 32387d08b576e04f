"""What a panel is: a head that stays, and rows that scroll."""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text

from swiftype.explore.report.blocks import Block
from swiftype.explore.report.terminal.paint import Palette
from swiftype.tui.explorer.state import Choices


class Room(NamedTuple):
    width: int
    height: int
    palette: Palette


class Page(NamedTuple):
    head: Sequence[Text]
    length: int
    row: Callable[[int], Text]
    stops: int = 0  # How many of the rows the cursor can be on. With none, the arrows scroll.

    @classmethod
    def of(cls, lines: Sequence[Text], head: Sequence[Text] = ()) -> "Page":
        return cls(head, len(lines), lines.__getitem__)


class Panel:
    hints: ClassVar[dict[str, str]] = {}  # Its own keys, and what each does.

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.cursor = self.offset = 0
        self.charts: Sequence[Block] = ()  # What saving the charts saves.
        self._made: tuple[Hashable, Page] | None = None

    def subject(self) -> Hashable:
        """What the page shows. When it changes, the page is made again."""
        return None

    def make_page(self, room: Room) -> Page:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """A key that is none of those that all panels share."""

    def choose_tab(self, number: int) -> None:
        """A click on one of the tabs in its head."""

    def page(self, room: Room) -> Page:
        key = (room, self.choices.view, self.choices.source, self.subject())
        if self._made is None or self._made[0] != key:
            self._made = key, self.make_page(room)
        page = self._made[1]
        self.cursor = max(min(self.cursor, page.stops - 1), 0)
        self.offset = max(min(self.offset, page.length - room.height + len(page.head)), 0)
        return page

    def move(self, rows: int, room: Room) -> None:
        page = self.page(room)
        if not page.stops:
            self.offset += rows
            return
        self.cursor = max(min(self.cursor + rows, page.stops - 1), 0)
        lowest = self.cursor - (room.height - len(page.head) - 1)
        self.offset = min(max(self.offset, lowest), self.cursor)

    def to_top(self) -> None:
        self.cursor = self.offset = 0
