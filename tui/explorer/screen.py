"""The Textual screen: it hands keys and clicks to the explorer, and shows its frame."""

from functools import lru_cache

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from swiftype.editing.text.document import Document
from swiftype.model.text.tokeniser import word_spans
from swiftype.tui.editor import Editor
from swiftype.tui.explorer.colours import palette_of
from swiftype.tui.explorer.controls import SCROLL
from swiftype.tui.explorer.explorer import Explorer
from swiftype.tui.explorer.frame import frame
from swiftype.tui.explorer.threads import on_the_loop
from swiftype.tui.prompts import Key, Menu, field_of
from swiftype.tui.view.rows import WHEEL_ROWS, Rows
from swiftype.tui.view.themes import Look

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
    def __init__(self, editor: Editor, panel: str, look: Look) -> None:
        """With no `panel` named, the one that was open last is shown."""
        super().__init__()
        self.explorer = explorer_of(editor.predictor)
        state, text = self.explorer.state, editor.typing.before
        state.panel, state.is_private = panel or state.panel, editor.draft.is_private
        state.ask_about(text, editor.explain)
        phrase = _phrase_at_cursor(editor.document) if panel == "look_up" else ""
        state.is_open, state.prompt, state.notice = True, None, None
        if phrase or not state.trail:
            last_word = next((text[a:b] for a, b in reversed(word_spans(text))), "")
            commonest = "".join(row.text for row in state.view.top(None, 1)[:1])
            state.follow(state.lookup.phrase_of(phrase or last_word or commonest))
        self.is_open = True
        self._canvas = _Canvas(self.explorer, look)
        state.on_news = on_the_loop(self._canvas.draw_again)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def take(self, event: Key | str) -> None:
        """A key or a paste. The app hands them over as they come, so that they keep their order."""
        if isinstance(event, Key):
            self.explorer.press(event)
        elif field := field_of(self.explorer.state.prompt):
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
        self._scroll(WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-WHEEL_ROWS)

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


def _phrase_at_cursor(document: Document) -> str:
    if document.has_selection:
        return document.selected.lines[0][:200]  # Far longer than any n-gram.
    begun = [span for span in word_spans(document.line) if span[0] <= document.cursor.column]
    return document.line[slice(*begun[-1])] if begun else ""
