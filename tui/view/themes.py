"""The colours. No meaning rests on colour alone, so that everything survives NO_COLOR."""

from typing import NamedTuple

from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme


class _Colours(NamedTuple):
    background: str
    panel: str
    key_cap: str
    selection: str
    text: str
    faint: str
    accent: str
    phrase: str
    warning: str
    error: str


# Backgrounds stay close to grey. A stronger tint turns navy or yellow on 256-colour terminals.
_COLOURS = {
    "dark": _Colours(
        *("#1a1b1f", "#282a30", "#3f424b", "#2f4f86"),
        *("#dde1ea", "#8b94a7", "#7fb4ff", "#86d7b0", "#f0c070", "#ff8a8a"),
    ),
    "light": _Colours(
        *("#fcfcfa", "#ecebe8", "#d6d5d0", "#c9dcf7"),
        *("#23262d", "#686c75", "#1f5fbf", "#15704c", "#8f5500", "#bd2430"),
    ),
    "high-contrast": _Colours(
        *("#000000", "#000000", "#3a3a3a", "#0037da"),
        *("#ffffff", "#c6c6c6", "#ffff00", "#00ff87", "#00ffff", "#ff9c9c"),
    ),
}


_PLAIN = Style(color="default", bgcolor="default")


class Look(NamedTuple):
    """A theme's styles. The defaults are the terminal's own colours, on its own background.

    The first four are whole styles for an area. The others are laid over one of them.
    """

    text: Style = _PLAIN
    panel: Style = _PLAIN
    status: Style = _PLAIN
    error: Style = _PLAIN + Style(color="red", bold=True)
    faint: Style = Style(dim=True)
    ghost: Style = Style(dim=True, italic=True)
    strong: Style = Style(bold=True)
    accent: Style = Style(color="blue", bold=True)
    cursor: Style = Style(reverse=True, dim=False)
    selection: Style = Style(reverse=True, color="blue")
    match: Style = Style(color="magenta", bold=True)
    misspelled: Style = Style(color="red", underline=True)
    key: Style = Style(reverse=True)
    first_key: Style = Style(color="blue", reverse=True, bold=True)
    correction: Style = Style(color="magenta", italic=True)
    phrase: Style = Style(color="green")


def look_of(name: str, *, has_shades: bool = True) -> Look:
    """Without shades, as in 16 colours, a tinted selection would not show."""
    if name not in _COLOURS:
        return Look()
    c = _COLOURS[name]
    return Look(
        text=Style(color=c.text, bgcolor=c.background),
        panel=Style(color=c.text, bgcolor=c.panel),
        status=Style(color=c.faint, bgcolor=c.background),
        error=Style(color=c.error, bgcolor=c.background, bold=True),
        faint=Style(color=c.faint),
        ghost=Style(color=c.faint, italic=True),
        strong=Style(color=c.text, bold=True),
        accent=Style(color=c.accent, bold=True),
        cursor=Style(color=c.background, bgcolor=c.accent),
        selection=Style(color=c.text, bgcolor=c.selection) if has_shades else Style(reverse=True),
        match=Style(color=c.warning, bold=True),
        misspelled=Style(color=c.error, underline=True),
        key=Style(color=c.text, bgcolor=c.key_cap),
        first_key=Style(color=c.background, bgcolor=c.accent, bold=True),
        correction=Style(color=c.warning, italic=True),
        phrase=Style(color=c.phrase),
    )


def textual_theme(name: str) -> Theme:
    """For what Textual paints itself: the screen behind the widgets."""
    if name not in _COLOURS:
        return BUILTIN_THEMES["ansi-dark"]
    c = _COLOURS[name]
    return Theme(name, c.accent, foreground=c.text, background=c.background, dark=name != "light")
