"""The keys that `key_preset` gives each command, and what the `digits` preset calls a word."""

import regex

_READLINE = {
    "line_start": "ctrl+a",
    "line_end": "ctrl+e",
    "left": "ctrl+b",
    "right": "ctrl+f",
    "up": "ctrl+p",
    "down": "ctrl+n",
    "delete_left": "ctrl+h",
    "delete_right": "ctrl+d",
    "kill_line": "ctrl+k",
    "kill_line_left": "ctrl+u",
    "kill_to_space": "ctrl+w",
    "kill_word_left": "alt+backspace",
    "kill_word_right": "alt+d",
    "yank": "ctrl+y",
    "undo": "ctrl+underscore",
    # The commands that had those keys.
    "select_all": "alt+a",
    "reflow": "alt+q",
    "find": "alt+s",
    "find_next": "alt+g",
    "find_previous": "alt+p",
    "palette": "alt+x",
    "drop": "alt+k",
    "insert_tab": "alt+i",
    "words": "alt+u",
    "redo": "alt+z",
}
# Prompts have fixed keys, which these stand for.
READLINE_IN_PROMPTS = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "ctrl+b": "left",
    "ctrl+f": "right",
    "ctrl+p": "up",
    "ctrl+n": "down",
    "ctrl+h": "backspace",
    "ctrl+d": "delete",
}
# Letters, with no digit among them: once a word has one, as `utf1` does, the next is text too.
_WORD_AT_END = regex.compile(r"(?r)(?<![\w'’])['’_]*\p{L}[\p{L}\p{M}'’_]*\Z")


def preset_keys(name: str, standard: str, after_escape: str, presets: tuple[str, ...]) -> list[str]:
    keys = standard.split()
    if "readline" in presets:
        keys = [key for key in keys if key not in _READLINE.values()]
        keys[1:1] = _READLINE.get(name, "").split()
    if "no-chords" in presets:
        # Alt with a key cannot be told from Escape and then that key.
        keys = [key for key in keys if not key.startswith("alt+")]
        place = keys[:1] == ["tab"]  # The bar shows the first key, and Tab is no chord.
        keys[place:place] = [f"escape {after_escape}"] * bool(after_escape)
    return keys


def ends_inside_word(text: str) -> bool:
    """Capitals alone may start a name such as `Q3` or `MP3`, even where a sentence starts."""
    word = _WORD_AT_END.match(text)
    return word is not None and not word[0].isupper()
