"""The one settings file. `predict` and the language server read it too, so it imports little."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from swiftype.model.errors import SwiftypeError
from swiftype.support.paths import settings_file

Spelling = Literal["any", "american", "british"]
MOST_SUGGESTIONS = 9
THEMES = ("dark", "light", "high-contrast", "terminal")
KEY_PRESETS = ("standard", "no-chords")


class SettingsError(SwiftypeError):
    """The settings file has a mistake."""


@dataclass(frozen=True)
class Settings:
    models: tuple[str, ...] = ()
    neural: bool = False
    neural_model: str = ""
    learn: bool = True
    lsp_learn: bool = False
    filter_offensive: bool = True
    spelling: Spelling = "any"
    suggestions: int = 5
    phrases: bool = True
    ghost_text: bool = True
    underline_misspellings: bool = True
    theme: str = "dark"
    wrap_column: int = 72
    key_preset: str = "standard"
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    abbreviations: dict[str, str] = field(default_factory=dict)
    path: Path | None = field(default=None, compare=False)
    source: str = field(default="", compare=False, repr=False)

    def with_neural(self, is_on: bool | None, name: str | None) -> "Settings":
        """As the command line overrides them. Naming a model there turns it on."""
        if is_on is None:
            is_on = bool(name) or self.neural
        return replace(self, neural=is_on, neural_model=name or self.neural_model)

    def mistake(self, message: str, *key: str) -> SettingsError:
        """An error that names the line on which `key`, such as ("keys", "save"), is set."""
        return SettingsError(f"{self.path}, line {_line_of(self.source, key)}: {message}")


def _switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _text(value: Any) -> str:
    if not isinstance(value, str) or not value:
        raise ValueError("some text in quotes")
    return value


def _names(value: Any) -> tuple[str, ...]:
    names = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError("a name in quotes, or a list of them")
    return tuple(names)


def _one_of(*choices: str) -> Callable[[Any], str]:
    def check(value: Any) -> str:
        if value not in choices:
            raise ValueError("one of " + ", ".join(f'"{choice}"' for choice in choices))
        return str(value)

    return check


def _between(least: int, most: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"a whole number from {least} to {most}")
        return value

    return check


_VALUES: dict[str, Callable[[Any], Any]] = {
    "model": _names,
    "neural": _switch,
    "neural_model": _text,
    "learn": _switch,
    "lsp_learn": _switch,
    "filter_offensive": _switch,
    "spelling": _one_of("any", "american", "british"),
    "suggestions": _between(1, MOST_SUGGESTIONS),
    "phrases": _switch,
    "ghost_text": _switch,
    "underline_misspellings": _switch,
    "theme": _one_of(*THEMES),
    "wrap_column": _between(20, 200),
    "key_preset": _one_of(*KEY_PRESETS),
}
_TABLES: dict[str, Callable[[Any], Any]] = {"keys": _names, "abbreviations": _text}


def load_settings(path: Path | None = None) -> Settings:
    """The user's settings, or the defaults where there is no file."""
    path = path or settings_file()
    try:
        source = path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return Settings(path=path)
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SettingsError(f"{path}, line {line}: not UTF-8 text") from error
    return _checked(_parse(source, path), Settings(path=path, source=source))


def did_you_mean(wrong: str, names: list[str]) -> str:
    from difflib import get_close_matches

    return "".join(f' (did you mean "{name}"?)' for name in get_close_matches(wrong, names, n=1))


def _parse(source: str, path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14 the line is only in the message.
        message, _, place = str(error).rpartition(" (at ")
        number = re.search(r"\d+", place)
        line = number[0] if number else source.rstrip().count("\n") + 1
        raise SettingsError(f"{path}, line {line}: {message}") from error
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: a value is too long or too deeply nested") from error


def _checked(document: dict[str, Any], file: Settings) -> Settings:
    def checked(check: Callable[[Any], Any], value: Any, *key: str) -> Any:
        try:
            return check(value)
        except ValueError as wanted:
            raise file.mistake(f"{key[-1]!r} must be {wanted}", *key) from None

    values: dict[str, Any] = {}
    for name, value in document.items():
        if name in _VALUES:
            values["models" if name == "model" else name] = checked(_VALUES[name], value, name)
        elif name not in _TABLES:
            hint = did_you_mean(name, [*_VALUES, *_TABLES])
            raise file.mistake(f"there is no setting {name!r}{hint}", name)
        elif isinstance(value, dict):
            for key in value:
                if _is_a_setting(key, value[key]):
                    raise file.mistake(f"the setting {key!r} must stand above [{name}]", name, key)
            values[name] = {key: checked(_TABLES[name], value[key], name, key) for key in value}
        else:
            raise file.mistake(f"{name!r} must be a table that starts with [{name}]", name)
    return Settings(**values, path=file.path, source=file.source)


def _is_a_setting(name: str, value: Any) -> bool:
    """One added at the end of the file lands in the last table. Any text could name a model."""
    if name not in _VALUES or _VALUES[name] in (_names, _text):
        return False
    try:
        _VALUES[name](value)
    except ValueError:
        return False
    return True


def _line_of(source: str, key: tuple[str, ...]) -> int:
    """tomllib keeps no positions, so look for the shortest start of the file that sets the key."""
    import tomllib

    lines = source.split("\n")
    last_without = 0
    for count in range(1, len(lines) + 1):
        try:
            table: Any = tomllib.loads("\n".join(lines[:count]))
        except tomllib.TOMLDecodeError:
            continue  # Cut inside a value of several lines.
        for name in key[:-1]:
            table = table.get(name, {})
        if key[-1] in table:
            break
        last_without = count
    return last_without + 1
