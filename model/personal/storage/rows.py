"""Checking rows from outside, as from an export or a damaged store, and merging them in."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from swiftype.model.personal.storage import counting
from swiftype.model.personal.storage.migration import Tables, hash_first_uses
from swiftype.model.personal.storage.salvage import readable_rows
from swiftype.model.personal.word_keys import checked_word, is_one_word, key_of
from swiftype.model.text.language import get_language
from swiftype.model.text.tokeniser import is_word

_LARGEST_NUMBER = 1e50
_LARGEST_COUNT = 1 << 48


class Shape(NamedTuple):
    types: tuple[type, ...]
    key: str
    merging: str = ""  # Taking the greater makes a second import change nothing.


EXPORTED = {
    "clocks": Shape((str, int), "language", "clock = max(clock, excluded.clock)"),
    "words": Shape(
        (str, str, float, int, str, int, int),
        "language, word",
        "weight = max(weight, excluded.weight), uses = max(uses, excluded.uses)",
    ),
    "grams": Shape(
        (str, str, str, str, float),
        "language, last, earlier, word",
        "weight = max(weight, excluded.weight)",
    ),
    "trust": Shape((str, int, float, float), "language, depth"),
    "rules": Shape(
        (str, str, int), "word", "form = excluded.form, is_blocked = excluded.is_blocked"
    ),
    "days": Shape(
        (str, int, int),
        "day",
        "written = max(written, excluded.written), saved = max(saved, excluded.saved)",
    ),
}
_HASHED = {
    "fingerprints": Shape((int, str), "fingerprint"),
    "forgotten": Shape((int,), "word"),
    "hash_key": Shape((bytes,), "key"),
}
_SHAPES = EXPORTED | _HASHED


def is_valid(table: str, row: Any) -> bool:
    types = _SHAPES[table].types
    with suppress(ValueError):
        is_shaped = isinstance(row, list) and len(row) == len(types)
        return is_shaped and all(map(_fits, row, types)) and _makes_sense(table, row)
    return False


def merge(connection: Connection, tables: Tables, version: int) -> None:
    """Add the exported tables to the store, keeping the greater of two counts."""
    if version == 1:
        tables = hash_first_uses(connection, tables)
    theirs = {row[0]: 0 for name in ("words", "grams") for row in tables[name]}
    theirs |= dict(tables["clocks"])
    scales = {}
    for language, clock in theirs.items():
        # Both sides are brought to the later clock, so that neither seems older than it is.
        ours = counting.clock_of(connection, language)
        worth = counting.weight_of_use(max(ours, clock))
        counting.scale_weights(connection, language, worth / counting.weight_of_use(ours))
        scales[language] = worth / counting.weight_of_use(clock)
    for name, shape in EXPORTED.items():
        rows = list(theirs.items()) if name == "clocks" else tables[name]
        if name in ("words", "grams"):
            at = shape.types.index(float)
            rows = [[*row[:at], row[at] * scales[row[0]], *row[at + 1 :]] for row in rows]
        _insert(connection, name, rows)
    for language in theirs:
        counting.make_room(connection, language)


def salvage(connection: Connection, damaged: bytes) -> int:
    """Copy what can be read of a damaged store into a new one. Gives the number of rows.

    Passages are left behind, so that whatever was used once needs two more uses.
    """
    tables: Tables = {name: [] for name in _SHAPES}
    for row in readable_rows(damaged):
        if name := next((name for name in _SHAPES if is_valid(name, row)), None):
            tables[name].append(row)
    if not tables["clocks"]:  # Weights mean nothing without one, and uses come near to it.
        uses: Counter[str] = Counter()
        for row in tables["words"]:
            uses[row[0]] = min(uses[row[0]] + row[3], counting.LATEST_CLOCK)
        tables["clocks"] = list(uses.items())
    # The header, with the version, may be what was lost. Every store of format 2 has a key.
    has_key = bool(tables["hash_key"])
    for name in _HASHED if has_key else ():
        _insert(connection, name, tables[name])
    merge(connection, tables, 2 if has_key or damaged[60:64] == (2).to_bytes(4) else 1)
    return sum(len(tables[name]) for name in ("words", "grams", "rules"))


def _insert(connection: Connection, table: str, rows: list[Any]) -> None:
    types, key, merging = _SHAPES[table]
    action = f"UPDATE SET {merging}" if merging else "NOTHING"
    places = ", ".join("?" * len(types))
    query = f"INSERT INTO {table} VALUES ({places}) ON CONFLICT ({key}) DO {action}"
    connection.executemany(query, rows)


def _fits(value: Any, wanted: type) -> bool:
    if wanted is str:
        return isinstance(value, str) and not re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", value)
    if wanted is int:
        return isinstance(value, int) and abs(value) < 1 << 63
    if wanted is float:
        return isinstance(value, int | float) and 0 <= value < _LARGEST_NUMBER
    return isinstance(value, wanted)


def _makes_sense(table: str, row: list[Any]) -> bool:
    if table in _HASHED:
        return True
    if table == "rules":
        return bool(row[0] == key_of(checked_word(row[1])))
    if table == "days":
        is_date: bool = str(date.fromisoformat(row[0])) == row[0]
        return is_date and abs(row[1]) + abs(row[2]) < _LARGEST_COUNT
    if not re.fullmatch("[a-z]{2,3}", row[0]):
        return False
    if table == "words":
        is_counted = row[2] > 0 and 0 < row[3] < _LARGEST_COUNT and abs(row[5]) < _LARGEST_COUNT
        return bool(
            is_counted
            and is_one_word(row[1])
            and get_language(row[0]).fold(checked_word(row[4])) == row[1]
        )
    if table == "grams":
        return bool(is_word(row[3]) and row[4] > 0)
    return bool(0 <= row[1] <= counting.LATEST_CLOCK)
