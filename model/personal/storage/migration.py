"""From format 1 of the store and of exports, which kept first uses in clear, to format 2."""

from sqlite3 import Connection
from typing import Any

from swiftype.model.personal.storage import passages
from swiftype.model.personal.storage.counting import weight_of_use
from swiftype.model.personal.storage.hashes import Hasher, ngram_hash
from swiftype.model.personal.storage.schema import create_tables

Tables = dict[str, list[Any]]  # Rows by the name of their table.
_TWO_USES = 2 - 1e-9  # Weights are sums of floats.


def upgrade_store(connection: Connection) -> None:
    create_tables(connection)
    names = ("clocks", "words", "grams", "fingerprints")
    tables = {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    for name in names[1:]:
        connection.execute(f"DELETE FROM {name}")
    tables = hash_first_uses(connection, tables)
    connection.executemany("INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?)", tables["words"])
    connection.executemany("INSERT INTO grams VALUES (?, ?, ?, ?, ?)", tables["grams"])


def hash_first_uses(connection: Connection, tables: Tables) -> Tables:
    """Store the first uses and fingerprints of format 1 as hashes, and give the other rows."""
    hasher = Hasher(connection)
    worth = {language: weight_of_use(clock) for language, clock in tables["clocks"]}
    words, grams, first_uses = [], [], []
    for row in tables["words"]:
        if row[3] >= 2:  # A word's row has its number of uses, which time does not wear down.
            words.append(row)
        else:
            first_uses.append(hasher.of(row[1]))
    for row in tables["grams"]:
        language, last, earlier, word, weight = row
        if weight >= _TWO_USES * worth.get(language, 1):
            grams.append(row)
        else:
            first_uses.append(ngram_hash(*map(hasher.of, (word, last, earlier))))
    passages.add_migrated(connection, first_uses)
    keyed = (hasher.of_fingerprint(row[0]) for row in tables["fingerprints"])
    passages.add_fingerprints(connection, keyed)
    return tables | {"words": words, "grams": grams}
