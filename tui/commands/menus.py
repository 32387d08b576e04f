"""Help, the command palette and the theme list."""

from functools import partial

from swiftype.support.settings import THEMES
from swiftype.tui.commands.choices import remember
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Item, Menu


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


def how_to_accept(editor: Editor) -> str:
    keymap, last = editor.keymap, f"accept_{editor.settings.suggestions}"
    others = ""
    if editor.settings.suggestions > 2:
        runs = [(keymap.label("accept_2"), keymap.label(last))]
        if runs[0][0] in keymap.labels("accept_2"):  # Plain mode has names, not keys.
            runs += zip(keymap.labels("accept_2")[1:2], keymap.labels(last)[1:], strict=False)
        others = f", {' or '.join(' to '.join(run) for run in runs)} the others"
    return f"{keymap.label('accept_1')} accepts the first suggestion{others}."


def _commands(editor: Editor) -> list[Item]:
    keymap = editor.keymap
    return [
        Item(command.title, ", ".join(keymap.labels(name)[:2]), partial(editor.run, name), name)
        for name, command in keymap.commands.items()
    ]
