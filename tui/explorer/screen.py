"""The Textual screen: it hands keys and clicks to the explorer, and shows its frame."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from swiftype.model.predictor import Predictor
from swiftype.model.suggestion import Explanation
from swiftype.model.text.tokeniser import word_spans
from swiftype.tui.explorer.colours import palette_of
from swiftype.tui.explorer.controls import SCROLL
from swiftype.tui.explorer.explorer import Explorer
from swiftype.tui.explorer.frame import frame
from swiftype.tui.explorer.threads import on_the_loop
from swiftype.tui.prompts import Field, Key, Menu
from swiftype.tui.view.rows import Rows
from swiftype.tui.view.themes import Look, look_of

_WHEEL_ROWS = 3

# The panels keep their switches and their place for as long as the model stays the same.
explorer_of = lru_cache(maxsize=1)(Explorer)


class _Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, explorer: Explorer, look: Look) -> None:
        super().__init__()
        self._explorer, self._look, self._palette = explorer, look, palette_of(look)
        self._lines: list[Text] | None = None

    def draw_again(self) -> None:
        """Only when the next frame is painted, so that a burst of keys costs one."""
        self._lines = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._lines is None and self._explorer.state.is_open:
            self._lines = frame(self._explorer, width, height, self._look, self._palette)
        line = self._lines[y] if self._lines and y < len(self._lines) else Text()
        base = self._look.text + self.app.console.get_style(line.style)
        segments = Segment.apply_style(line.render(self.app.console), base)
        return Strip(segments).adjust_cell_length(width, base)

    def on_resize(self) -> None:
        self.draw_again()


class CorpusScreen(Screen[None], inherit_bindings=False):
    """`text` stands before the editor's cursor, and `explain` tells of its bar."""

    def __init__(
        self,
        predictor: Predictor,
        panel: str = "",
        *,
        look: Look | None = None,
        text: str = "",
        explain: Callable[[], list[Explanation]] | None = None,
        phrase: str = "",
        is_private: bool = False,
    ) -> None:
        super().__init__()
        self.explorer = explorer_of(predictor)
        state = self.explorer.state
        state.panel, state.is_private = panel or state.panel, is_private
        state.ask_about(text, explain)
        state.is_open, state.prompt, state.notice = True, None, None
        if phrase or not state.trail:
            last_word = next((text[a:b] for a, b in reversed(word_spans(text))), "")
            commonest = "".join(row.text for row in state.view.top(None, 1)[:1])
            state.follow(state.lookup.phrase_of(phrase or last_word or commonest))
        self.is_open = True
        self._canvas = _Canvas(self.explorer, look or look_of("terminal"))
        state.on_news = on_the_loop(self._canvas.draw_again)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def take(self, event: Key | str) -> None:
        """A key or a paste. The app hands them over as they come, so that they keep their order."""
        prompt = self.explorer.state.prompt
        field = prompt.field if isinstance(prompt, Menu) else prompt
        if isinstance(event, Key):
            self.explorer.press(event)
        elif isinstance(field, Field):
            field.insert(" ".join(event.splitlines()))
        self._show_outcome()

    def leave(self) -> None:
        if self.is_open:
            self.is_open = self.explorer.state.is_open = False
            self.app.pop_screen()
            self.app.post_message(Rows.Stale())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.explorer.click(event.style.meta)
        self._show_outcome()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and SCROLL in event.style.meta:
            self.explorer.click(event.style.meta)
            self._canvas.draw_again()

    def on_mouse_scroll_down(self) -> None:
        self._scroll(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-_WHEEL_ROWS)

    def _scroll(self, rows: int) -> None:
        if isinstance(menu := self.explorer.state.prompt, Menu):
            menu.press(Key("down" if rows > 0 else "up"))
        else:
            self.explorer.panel.offset += rows
        self._canvas.draw_again()

    def _show_outcome(self) -> None:
        if self.explorer.state.is_open:
            self._canvas.draw_again()
        else:
            self.leave()
