"""Choices made in the editor, which hold from then on."""

from dataclasses import replace
from typing import Any

from swiftype.support.settings import SettingsError, SettingValue
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Notice


def remember(editor: Editor, name: str, value: SettingValue, news: str = "") -> bool:
    """Change a setting, in `editor.settings` and in the file, and tell the `news`.

    Only this setting is written, so what the command line overrides stays out of the file.
    True if the file now has it.
    """
    is_list = isinstance(getattr(editor.settings, name), tuple) and isinstance(value, str)
    change: dict[str, Any] = {name: (value,) if is_list else value}
    editor.settings = replace(editor.settings, **change)
    if editor.draft.is_private:
        news += " This holds until you quit, as the text is private."
    elif editor.settings.path:
        from swiftype.editing.files.settings_file import write_setting  # tomlkit is slow to load.

        try:
            write_setting(editor.settings.path, name, value)
        except SettingsError as error:
            editor.notice = Notice(f"{news} This holds only until you quit. {error}".strip(), True)
            return False
    if news:
        editor.say(news.strip())
    return bool(editor.settings.path) and not editor.draft.is_private
