"""What was learned lately, as keyed hashes: the only trace of anything that was written once.

A passage is a sentence through all its edits. It holds a hash for each use of a word, pair or
triple that was counted from it. That tells a second use from a first, and an edit from new text.
"""

import struct
from collections.abc import Iterable
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from swiftype.model.personal.storage.counting import trim

DAYS_KEPT = 90
MOST_HASHES = 1_000_000  # About three for each word.
HASH = struct.Struct("<Q")
MIGRATED = 0  # The id of a passage with all the first uses of format 1, which knew no sentences.


class Passage(NamedTuple):
    id: int
    origin: int  # The hash of its file's path, or a negative number for a text that has none.
    day: str  # Of its oldest use.
    hashes: bytes


def today() -> str:
    return date.today().isoformat()


def read_passages(connection: Connection) -> list[Passage]:
    """The oldest first."""
    expire(connection)
    query = f"""SELECT id, ifnull(origin + 0, 0), CAST(day AS TEXT), hashes FROM passages
        WHERE typeof(hashes) = 'blob' AND length(hashes) % {HASH.size} = 0 AND day NOT NULL"""
    return list(map(Passage._make, connection.execute(query)))


def replace_passages(
    connection: Connection, old: Iterable[Passage], new: Iterable[tuple[int, str, bytes]]
) -> None:
    """`new` has each one's origin, day and hashes. Past the limit, the oldest passages go."""
    connection.executemany("DELETE FROM passages WHERE id = ?", [[each.id] for each in old])
    connection.executemany("INSERT INTO passages VALUES (NULL, ?, ?, ?)", new)
    room = MOST_HASHES * HASH.size
    sizes = "SELECT id, ifnull(length(hashes), 0) FROM passages ORDER BY id DESC"
    for number, size in connection.execute(sizes).fetchall():
        if (room := room - size) < 0:
            connection.execute("DELETE FROM passages WHERE id <= ?", [number])
            break


def add_migrated(connection: Connection, hashes: Iterable[int]) -> None:
    earlier = b"".join(each.hashes for each in read_passages(connection) if each.id == MIGRATED)
    union = sorted({*hashes, *(hashed for (hashed,) in HASH.iter_unpack(earlier))})
    row = [MIGRATED, today(), b"".join(map(HASH.pack, union[:MOST_HASHES]))]
    connection.execute("REPLACE INTO passages VALUES (?, 0, ?, ?)", row)


def expire(connection: Connection) -> None:
    first_kept = date.fromisoformat(today()) - timedelta(DAYS_KEPT)
    connection.execute("DELETE FROM passages WHERE day < ?", [first_kept.isoformat()])


def has_use(connection: Connection, hashed: int) -> bool:
    """A forgotten word's hashes stay, to know its paragraphs by, but are no longer uses."""
    query = "SELECT 1 FROM passages WHERE instr(hashes, ?) AND ? NOT IN forgotten"
    return bool(connection.execute(query, [HASH.pack(hashed), hashed]).fetchone())


def has_fingerprint(connection: Connection, hashed: int) -> bool:
    query = "SELECT 1 FROM fingerprints WHERE fingerprint = ?"
    return bool(connection.execute(query, [hashed]).fetchone())


def add_fingerprints(connection: Connection, hashes: Iterable[int]) -> None:
    """They outlive the passages, and tell only of a paragraph that is unchanged."""
    day = today()
    rows = [(each, day) for each in sorted(hashes)]
    connection.executemany("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", rows)
    trim(connection, "fingerprints", "fingerprint", "day")


def mark_forgotten(connection: Connection, hashed: int) -> None:
    connection.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", [hashed])


def unforget(connection: Connection, hashes: Iterable[int]) -> None:
    connection.executemany("DELETE FROM forgotten WHERE word = ?", zip(hashes, strict=True))


def forgotten_words(connection: Connection) -> list[int]:
    query = "SELECT word FROM forgotten WHERE typeof(word) = 'integer' AND word > 0"
    return [hashed for (hashed,) in connection.execute(query)]
