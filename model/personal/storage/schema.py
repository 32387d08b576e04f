"""The tables of the personal store. docs/format.md describes them."""

from sqlite3 import Connection

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"swft")

# Tables with words have no row numbers, which would tell the order in which those were written.
_TABLES = {
    "words": "language TEXT, word TEXT, weight REAL, uses INT, form TEXT, votes INT, is_new INT,"
    " PRIMARY KEY (language, word)",
    "grams": "language TEXT, last TEXT, earlier TEXT, word TEXT, weight REAL,"
    " PRIMARY KEY (language, last, earlier, word)",
    "clocks": "language TEXT PRIMARY KEY, clock INT",
    "trust": "language TEXT, depth INT, hits REAL, chances REAL, PRIMARY KEY (language, depth)",
    "rules": "word TEXT PRIMARY KEY, form TEXT, is_blocked INT",
    "days": "day TEXT PRIMARY KEY, written INT, saved INT",
    "typist": "event TEXT PRIMARY KEY, times REAL, chances REAL",  # Not exported: soon relearned.
    # The rest hold keyed hashes, and are never exported.
    "hash_key": "key BLOB PRIMARY KEY",
    "fingerprints": "fingerprint INT PRIMARY KEY, day TEXT",
    "forgotten": "word INT PRIMARY KEY",
}
_PASSAGES = "passages (id INTEGER PRIMARY KEY, origin INT, day TEXT, hashes BLOB)"


def create_tables(connection: Connection) -> None:
    """Those that are missing. Not by `executescript`, which would end the transaction."""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    connection.execute(f"CREATE TABLE IF NOT EXISTS {_PASSAGES}")
    for name, columns in _TABLES.items():
        connection.execute(f"CREATE TABLE IF NOT EXISTS {name} ({columns}) WITHOUT ROWID")
