"""Keys that are named on screen, and that a click presses."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from swiftype.explore.report.terminal.paint import BOLD, Palette
from swiftype.support.printing import printable
from swiftype.tui.keymap import key_label

PRESS, TAB, SCROLL = "press", "tab", "scroll"  # Keys of a style's meta: what a click there does.
_CHOSEN = Style(reverse=True, bold=True)


def pressing(key: str) -> Style:
    return Style.from_meta({PRESS: key})


def key_name(key: str) -> str:
    """A letter keeps its case, since e and E are two keys here."""
    return key if len(key) == 1 else key_label(key)


def button(key: str, label: str, palette: Palette, style: Style | None = None) -> Text:
    text = Text.assemble(
        (key_name(key), palette.colour(0) + BOLD),
        (f" {printable(label)}", palette.faint if style is None else style),
    )
    text.stylize(pressing(key))
    return text


def tabs(labels: Sequence[str], chosen: int, palette: Palette) -> Text:
    line = Text()
    for number, label in enumerate(labels):
        style = palette.colour(number) + _CHOSEN if number == chosen else palette.faint
        line.append(f" {label} ", style + Style.from_meta({TAB: number}))
    return line
