"""The editor's look, with the six colours that charts need."""

from rich.style import Style

from swiftype.explore.report.terminal.paint import Palette
from swiftype.tui.view.themes import Look

_ON_DARK = ("#7fb4ff", "#86d7b0", "#f0c070", "#d0a0f5", "#70d4e0", "#ff9a9a")
_ON_LIGHT = ("#1f5fbf", "#15704c", "#8f5500", "#7d3cb0", "#0b7285", "#bd2430")


def palette_of(look: Look) -> Palette:
    background = look.text.bgcolor
    if background is None or background.is_default:
        return Palette()
    is_light = sum(background.get_truecolor()) > 3 * 128
    return Palette(
        series=tuple(Style(color=colour) for colour in (_ON_LIGHT if is_light else _ON_DARK)),
        faint=look.faint,
        rule=Style(color=look.key.bgcolor),
        cursor=look.selection + Style(bold=True),
    )
