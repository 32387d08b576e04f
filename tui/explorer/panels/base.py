"""What a panel is: a head that stays, and rows that scroll."""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text

from swiftype.explore.report.blocks import Block
from swiftype.explore.report.terminal.paint import Palette
from swiftype.tui.explorer.state import ExplorerState


class Area(NamedTuple):
    """The cells that a panel may fill, and the colours to do it with."""

    width: int
    height: int
    palette: Palette


class Content(NamedTuple):
    head: Sequence[Text]
    length: int
    row: Callable[[int], Text]
    stops: int = 0  # How many of the rows the cursor can be on. With none, the arrows scroll.

    @classmethod
    def of(cls, lines: Sequence[Text], head: Sequence[Text] = ()) -> "Content":
        return cls(head, len(lines), lines.__getitem__)


class Panel:
    """A subclass gives the starting values of its own state as class attributes."""

    hints: ClassVar[dict[str, str]] = {}  # Its own keys, and what each does.

    def __init__(self, state: ExplorerState) -> None:
        self.state = state
        self.cursor = self.offset = 0
        self.charts: Sequence[Block] = ()  # What saving the charts saves.
        self._made: tuple[Hashable, Content] | None = None

    def subject(self) -> Hashable:
        """What the content depends on. When it changes, the content is made again."""
        return None

    def make_content(self, area: Area) -> Content:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """A key that is none of those that all panels share."""

    def choose_tab(self, number: int) -> None:
        """A click on one of the tabs in its head."""

    def content(self, area: Area) -> Content:
        key = (area, self.state.view, self.state.source, self.subject())
        if self._made is None or self._made[0] != key:
            self._made = key, self.make_content(area)
        content = self._made[1]
        self.cursor = max(min(self.cursor, content.stops - 1), 0)
        self.offset = max(min(self.offset, content.length - area.height + len(content.head)), 0)
        return content

    def move(self, rows: int, area: Area) -> None:
        content = self.content(area)
        if not content.stops:
            self.offset += rows
            return
        self.cursor = max(min(self.cursor + rows, content.stops - 1), 0)
        lowest = self.cursor - (area.height - len(content.head) - 1)
        self.offset = min(max(self.offset, lowest), self.cursor)

    def to_top(self) -> None:
        self.cursor = self.offset = 0


class PanelEntry(NamedTuple):
    """A line of the side bar."""

    key: str
    title: str
    make: Callable[[ExplorerState], Panel]
    starts_group: bool = False
