"""The base of the widgets: rows of styled text, of which only the changed ones are repainted."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from swiftype.editing.text.layout import sanitised
from swiftype.tui.editor import Editor
from swiftype.tui.view.themes import Look

PLAIN = Style.null()
WHEEL_ROWS = 3


class Chunk(NamedTuple):
    """Text on a row. It is never read as markup, and control codes in it are made harmless."""

    text: str
    style: Style = PLAIN
    on_click: Callable[[], None] | None = None


def width_of(chunks: Iterable[Chunk]) -> int:
    return sum(cell_len(sanitised(chunk.text)) for chunk in chunks)


def shortened(text: str, width: int) -> str:
    text = sanitised(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


class Rows(Widget):
    ALLOW_SELECT = False

    class Stale(Message):
        """The editor's state has changed, and must be drawn again."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self._rows: list[list[Chunk]] = []
        self._base = PLAIN

    def draw(self, look: Look, width: int) -> None:
        raise NotImplementedError

    def show(self, rows: list[list[Chunk]], base: Style) -> None:
        old, self._rows = self._rows, rows
        if base != self._base or len(old) != len(rows):
            self._base = base
            self.refresh()
            return
        changed = [y for y, row in enumerate(rows) if _appearance(row) != _appearance(old[y])]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def fit_height(self) -> int:
        """Be as high as the rows that are shown."""
        self.styles.height = len(self._rows)
        return len(self._rows)

    def render_line(self, y: int) -> Strip:
        chunks = self._rows[y] if y < len(self._rows) else []
        segments = [Segment(sanitised(text), self._base + style) for text, style, _ in chunks]
        return Strip(segments).adjust_cell_length(self.size.width, self._base)

    def on_click(self, event: events.Click) -> None:
        x = 0
        for chunk in self._rows[event.y] if 0 <= event.y < len(self._rows) else []:
            x += width_of([chunk])
            if event.x < x:
                if chunk.on_click:
                    chunk.on_click()
                    self.post_message(self.Stale())
                return


def _appearance(row: list[Chunk]) -> list[tuple[str, Style]]:
    return [(chunk.text, chunk.style) for chunk in row]
