"""The keys of the panels, generated from the side bar, the switches and each panel's hints."""

from collections.abc import Mapping

from rich.text import Text

from swiftype.explore.report.terminal.paint import BOLD, PLAIN, beside, heading, wrapped
from swiftype.tui.explorer.controls import key_name
from swiftype.tui.explorer.panels.base import Area, Content, Panel, PanelEntry
from swiftype.tui.explorer.state import SWITCHES, ExplorerState

SHARED_KEYS = {
    "tab shift+tab": "Next panel; the one before",
    "up down": "Move or scroll; also PgUp, PgDn, Home, End",
    "s [ ]": "Pick a source; the one before; the next",
    " ".join(SWITCHES): "Hide " + ", ".join(label for _, label in SWITCHES.values()),
    "e E": "Save the panel's charts as SVG; as PNG",
    "escape q": "Back to the editor",
}
_MOUSE = "A click on a word looks it up. The side bar, the tabs and the switches take clicks too."
_KEYS_WIDTH = 14


class HelpPanel(Panel):
    def __init__(self, state: ExplorerState, panels: Mapping[str, PanelEntry]) -> None:
        super().__init__(state)
        self._panels = panels

    def make_content(self, area: Area) -> Content:
        def rows(keys: str, does: str) -> list[Text]:
            left, width = Text(keys, area.palette.colour(0) + BOLD), area.width - _KEYS_WIDTH
            return beside([[left], wrapped(does, width, PLAIN)], [_KEYS_WIDTH, width], 0)

        lines = [heading("Keys", area.width, area.palette)]
        for keys, does in SHARED_KEYS.items():
            lines += rows(" ".join(map(key_name, keys.split())), does)
        lines += [Text(), heading("Panels, and their own keys", area.width, area.palette)]
        for key, title, make, _ in self._panels.values():
            hints = (f"{key_name(own)} {does}" for own, does in make(self.state).hints.items())
            lines += rows(f"{key} {title}", ", ".join(hints))
        return Content.of([*lines, Text(), *wrapped(_MOUSE, area.width, area.palette.faint)])
