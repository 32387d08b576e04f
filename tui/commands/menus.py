"""Help, the command palette and the theme list."""

from functools import partial

from swiftype.support.settings import THEMES
from swiftype.tui.commands.choices import remember
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Item, Menu


def show_palette(editor: Editor) -> None:
    editor.prompt = Menu("Command", _commands(editor))


def show_help(editor: Editor) -> None:
    introduction = (
        f"{how_to_accept(editor)}\n"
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
    label, count = editor.keymap.label, editor.settings.suggestions
    others = f", {label('accept_2')} to {label(f'accept_{count}')} the others" if count > 2 else ""
    return f"{label('accept_1')} accepts the first suggestion{others}."


def _commands(editor: Editor) -> list[Item]:
    keymap = editor.keymap
    return [
        Item(command.title, ", ".join(keymap.labels(name)[:2]), partial(editor.run, name), name)
        for name, command in keymap.commands.items()
    ]
