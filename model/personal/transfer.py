"""Personal data as a JSON file, and back. A plain list of words can be imported too."""

import json
import os
import re
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from swiftype.model.errors import OptionError, PersonalError
from swiftype.model.language import get_language, listed_words
from swiftype.model.personal.storage import counting
from swiftype.model.personal.store import PersonalStore, checked_word, key_of
from swiftype.model.privacy import create_private
from swiftype.model.tokeniser import is_word
from swiftype.model.whole_files import replacing

FORMAT, VERSION = "swiftype personal words", 1
MOST_CHARACTERS = 100_000_000
_OPENING = f'{{"format": "{FORMAT}"'
_LARGEST_NUMBER = 1e50
_LARGEST_COUNT = 1 << 48

# A row's types, and how it merges. Taking the greater makes a second import change nothing.
_TABLES: dict[str, tuple[tuple[type, ...], str]] = {
    "clocks": ((str, int), "clock = max(clock, excluded.clock)"),
    "words": (
        (str, str, float, int, str, int, int),
        "weight = max(weight, excluded.weight), uses = max(uses, excluded.uses)",
    ),
    "grams": ((str, str, str, str, float), "weight = max(weight, excluded.weight)"),
    "trust": ((str, int, float, float), "depth = depth"),
    "rules": ((str, str, int), "form = excluded.form, is_blocked = excluded.is_blocked"),
    "fingerprints": ((int, str), "day = day"),
    "days": ((str, int, int), "written = max(written, ?2), saved = max(saved, ?3)"),
}
Rows = list[list[Any]]


def export_text(store: PersonalStore) -> str:
    """One row to a line, so that the file can be read and searched."""

    def section(name: str, rows: list[Any]) -> str:
        lines = ",".join(f"\n{json.dumps(row, ensure_ascii=False)}" for row in rows)
        return f'"{name}": [{lines}]'

    with store.database.snapshot():
        sections = [
            section(name, store.database.read(list, f"SELECT * FROM {name}")) for name in _TABLES
        ]
    if problem := store.take_problem():  # An empty export must not pass for a backup.
        raise PersonalError(problem)
    return f'{_OPENING}, "version": {VERSION},\n' + ",\n".join(sections) + "}\n"


def export_file(store: PersonalStore, path: Path) -> None:
    """The file appears whole, for the user alone, and replaces nothing but an earlier export."""
    text, target = export_text(store), Path(os.path.realpath(path))
    try:
        if path.exists():
            if not path.is_file():  # Reading a pipe would wait, and a device must not be replaced.
                raise PersonalError(f"{path} is not a plain file; it is left as it is")
            with target.open("rb") as file:
                if (head := file.read(len(_OPENING))) and head != _OPENING.encode():
                    raise PersonalError(f"{path} exists and is not an export; it is left as it is")
        with replacing(target) as draft:
            create_private(draft).write_text(text, "utf-8")
    except OSError as error:
        raise PersonalError(f"{path}: {error.strerror}") from None


def import_file(store: PersonalStore, source: Path | int) -> int:
    """`source` is a path or a file descriptor."""
    name = str(source) if isinstance(source, Path) else "standard input"
    try:
        with open(source, encoding="utf-8-sig", closefd=isinstance(source, Path)) as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise PersonalError(f"{name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PersonalError(f"{name}: not UTF-8 text") from None
    if len(text) > MOST_CHARACTERS:
        raise PersonalError(f"{name}: over {MOST_CHARACTERS:,} characters")
    return import_text(store, text, name)


def import_text(store: PersonalStore, text: str, name: str) -> int:
    """Merge an export, or add each word of a list. Gives the number of words. All or nothing."""
    try:
        if not text.lstrip().startswith(("{", "[")):
            words = listed_words(text)
            if not words:
                raise OptionError("no words in it")
            store.add(words)
            return len(set(words))
        tables = _checked_tables(json.loads(text))
    except (ValueError, RecursionError) as error:
        reason = error if isinstance(error, OptionError) else f"damaged or cut short ({error})"
        raise PersonalError(f"{name}: {reason}; nothing was imported") from None
    store.database.write(lambda connection: _merge(connection, tables))
    return len({row[1] for row in tables["words"]} | {row[0] for row in tables["rules"]})


def _checked_tables(document: Any) -> dict[str, Rows]:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise OptionError("not an export of swiftype's personal words")
    if document.get("version") != VERSION:
        raise OptionError(f"not version {VERSION} of the format, so perhaps from a newer swiftype")
    for name, (types, _) in _TABLES.items():
        if not isinstance(document.get(name), list):
            raise OptionError(f"the list '{name}' is missing")
        for number, row in enumerate(document[name], 1):
            is_shaped = isinstance(row, list) and len(row) == len(types)
            if not (is_shaped and all(map(_fits, row, types)) and _makes_sense(name, row)):
                raise OptionError(f"row {number} of '{name}' is not valid")
    return {name: document[name] for name in _TABLES}


def _fits(value: Any, wanted: type) -> bool:
    if wanted is str:
        return isinstance(value, str) and not re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", value)
    if wanted is int:
        return isinstance(value, int) and abs(value) < 1 << 63
    return isinstance(value, int | float) and 0 <= value < _LARGEST_NUMBER


def _makes_sense(table: str, row: list[Any]) -> bool:
    if table == "rules":
        return bool(row[0] == key_of(checked_word(row[1])))
    if table == "days":
        is_date: bool = str(date.fromisoformat(row[0])) == row[0]
        return is_date and abs(row[1]) + abs(row[2]) < _LARGEST_COUNT
    if table == "fingerprints":
        return True
    if not re.fullmatch("[a-z]{2,3}", row[0]):
        return False
    if table == "words":
        is_counted = row[2] > 0 and 0 < row[3] < _LARGEST_COUNT and abs(row[5]) < _LARGEST_COUNT
        return bool(is_counted and get_language(row[0]).fold(checked_word(row[4])) == row[1])
    if table == "grams":
        return bool(is_word(row[3]) and row[4] > 0)
    return bool(0 <= row[1] <= counting.LATEST_CLOCK)


def _merge(connection: Connection, tables: dict[str, Rows]) -> None:
    theirs = {row[0]: 0 for name in ("words", "grams") for row in tables[name]}
    theirs |= {language: clock for language, clock in tables["clocks"]}  # noqa: C416
    scales = {}
    for language, clock in theirs.items():
        # Both sides are brought to the later clock, so that neither seems older than it is.
        ours = counting.clock_of(connection, language)
        worth = counting.worth_of_use(max(ours, clock))
        counting.scale_weights(connection, language, worth / counting.worth_of_use(ours))
        scales[language] = worth / counting.worth_of_use(clock)
    tables["clocks"] = [[*pair] for pair in theirs.items()]
    for name, (types, merging) in _TABLES.items():
        rows = tables[name]
        if name in ("words", "grams"):
            at = types.index(float)
            rows = [[*row[:at], row[at] * scales[row[0]], *row[at + 1 :]] for row in rows]
        places = ", ".join(f"?{number + 1}" for number in range(len(types)))
        query = f"INSERT INTO {name} VALUES ({places}) ON CONFLICT DO UPDATE SET {merging}"
        connection.executemany(query, rows)
    for language in theirs:
        counting.make_room(connection, language)
