"""Help, the command palette, and the choices of theme, keys and the bar's place."""

from dataclasses import replace
from functools import partial

from swiftype.support.settings import THEMES
from swiftype.tui.commands.choices import remember
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Item, Menu

_PRESETS = {
    "digits": "a digit picks inside a word, and undo types it",
    "readline": "Ctrl+A, Ctrl+E, Ctrl+K and their kin",
    "no-chords": "Esc and then a key, with nothing held down",
}


def show_palette(editor: Editor) -> None:
    editor.prompt = Menu("Command", _commands(editor))


def show_help(editor: Editor) -> None:
    digits = f" Inside a word a digit picks, and {editor.keymap.label('undo')} then types it."
    digits *= editor.keymap.has_digits
    introduction = (
        f"{how_to_accept(editor)}\n"
        f"{editor.keymap.label('accept_word')} takes a phrase a word at a time.{digits}\n"
        "A word marked ✎ is a correction. Nothing is replaced until you press a key.\n"
        f"Keys and more can be set in {editor.settings.path}"
    )
    editor.prompt = Menu("Help", _commands(editor), introduction)


def choose_theme(editor: Editor) -> None:
    def choose(name: str) -> None:
        editor.host.use_theme(name)
        remember(editor, "theme", name)

    editor.prompt = Menu("Theme", [Item(name, "", partial(choose, name)) for name in THEMES])


def choose_presets(editor: Editor) -> None:
    in_use = tuple(name for name in editor.settings.key_presets if name in _PRESETS)

    def switch(name: str) -> None:
        others = tuple(each for each in in_use if each != name)
        presets = others if name in in_use else (*others, name)
        editor.keymap = editor.keymap.with_settings(replace(editor.settings, key_preset=presets))
        state, palette = "off" if name in in_use else "on", editor.keymap.label("palette")
        news = f"The {name} preset is {state}. {palette} lists the keys."
        remember(editor, "key_preset", presets or "standard", news)

    items = [
        Item(f"{name}: {about}", "on" if name in in_use else "off", partial(switch, name))
        for name, about in _PRESETS.items()
    ]
    editor.prompt = Menu("Key presets", items)


def move_bar(editor: Editor) -> None:
    is_at_bottom = editor.settings.bar_position == "bottom"
    remember(editor, "bar_position", "cursor" if is_at_bottom else "bottom")


def how_to_accept(editor: Editor, is_brief: bool = False) -> str:
    keymap, last = editor.keymap, f"accept_{editor.settings.suggestions}"
    others = ""
    if editor.settings.suggestions > 2:
        runs = [(keymap.label("accept_2"), keymap.label(last))]
        has_keys = runs[0][0] in keymap.labels("accept_2")  # Plain mode has names instead.
        if has_keys and not is_brief:
            runs += zip(keymap.labels("accept_2")[1:2], keymap.labels(last)[1:], strict=False)
        others = f", {' or '.join(' to '.join(run) for run in runs)} the others"
    return f"{keymap.label('accept_1')} accepts the first suggestion{others}."


def _commands(editor: Editor) -> list[Item]:
    keymap = editor.keymap
    return [
        Item(command.title, ", ".join(keymap.labels(name)[:2]), partial(editor.run, name), name)
        for name, command in keymap.commands.items()
        if editor.is_available(name)
    ]
