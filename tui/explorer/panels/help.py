"""The keys of the panels."""

from rich.text import Text

from swiftype.explore.report.terminal.paint import BOLD, heading, wrapped
from swiftype.tui.explorer.panels.base import Area, Content, Panel

_KEYS = {
    "0-9 l n c w": "Go to that panel",
    "Tab": "Next panel (Shift+Tab: the one before)",
    "↑ ↓": "Move or scroll; also PgUp, PgDn, Home, End",
    "← →": "Another order, cloud, column or word",
    "s [ ]": "Pick a source; the one before; the next",
    "x p j": "Hide stop words, profanity, tweet jargon",
    "u": "Hide the words in a file of your own",
    "/": "Search a list, or look up a phrase",
    "m": "Minimum count, in Top n-grams",
    "Enter": "Look up the row, or walk on to the word",
    "Backspace": "Back to the phrase before",
    "e E": "Save the panel's charts as SVG, as PNG",
    "Esc": "Back to the editor",
}
_MOUSE = "A click on a word looks it up. The side bar, the tabs and the switches take clicks too."


class HelpPanel(Panel):
    def make_content(self, area: Area) -> Content:
        style = area.palette.colour(0) + BOLD
        rows = [Text.assemble((f"{keys:<13}", style), does) for keys, does in _KEYS.items()]
        mouse = wrapped(_MOUSE, area.width, area.palette.faint)
        return Content.of([heading("Keys", area.width, area.palette), *rows, Text(), *mouse])
