"""How counts enter the store: recent use weighs more, and the faintest counts make room.

Old weights are not lowered. Each new use is worth more instead, by a clock that counts words.
"""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

HALF_LIFE = 200_000  # Words.
LIMITS = {"words": 40_000, "grams": 300_000, "fingerprints": 200_000}  # Rows.
_KEPT_OF_LIMIT = 0.9
# The clock moves in steps, or a weight would tell which counts came from one passage.
_STEP = 1000
LATEST_CLOCK = 100 * HALF_LIFE
RECORD_HALF_LIFE = 10_000
_GRAMS = "SELECT last, earlier, word FROM grams WHERE language = ?"


class CountBatch(NamedTuple):
    """What some text in one language adds to the store."""

    language: str
    length: int  # In words, first uses included.
    # A word, its uses, its usual form, that form's lead in votes, and whether the model lacks it.
    words: Sequence[tuple[str, int, str, int, bool]]
    grams: Sequence[tuple[str, str, str, int]]  # Last, earlier, word, uses.
    # By depth of the personal model: how many words it explained, and how many it could have.
    record: Sequence[Sequence[float]]


def weight_of_use(clock: int) -> float:
    return float(2 ** (clock // _STEP * _STEP / HALF_LIFE))


def clock_of(connection: Connection, language: str) -> int:
    rows = connection.execute("SELECT clock FROM clocks WHERE language = ?", [language])
    return sum(clock for (clock,) in rows)


def add_counts(connection: Connection, batch: CountBatch) -> None:
    language = batch.language
    clock = clock_of(connection, language) + batch.length
    worth = weight_of_use(clock)
    # The form is a running majority vote, so one column does for any number of forms.
    connection.executemany(
        """INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (language, word) DO UPDATE SET
        weight = weight + excluded.weight, uses = uses + excluded.uses, is_new = excluded.is_new,
        form = CASE WHEN votes >= excluded.votes THEN form ELSE excluded.form END,
        votes = abs(votes + excluded.votes * CASE form WHEN excluded.form THEN 1 ELSE -1 END)""",
        [(language, word, uses * worth, uses, *rest) for word, uses, *rest in batch.words],
    )
    connection.executemany(
        """INSERT INTO grams VALUES (?, ?, ?, ?, ?) ON CONFLICT (language, last, earlier, word)
        DO UPDATE SET weight = weight + excluded.weight""",
        [(language, last, earlier, word, n * worth) for last, earlier, word, n in batch.grams],
    )
    kept = 0.5 ** (batch.length / RECORD_HALF_LIFE)
    connection.executemany(
        """INSERT INTO trust VALUES (?, ?, ?, ?) ON CONFLICT (language, depth)
        DO UPDATE SET hits = hits * ? + excluded.hits, chances = chances * ? + excluded.chances""",
        [(language, depth, *record, kept, kept) for depth, record in enumerate(batch.record)],
    )
    if clock > LATEST_CLOCK:  # Long before a float would overflow.
        scale_weights(connection, language, 1 / worth)
        clock = 0
    connection.execute("REPLACE INTO clocks VALUES (?, ?)", [language, clock])


def scale_weights(connection: Connection, language: str, factor: float) -> None:
    for table in ("words", "grams") if factor != 1 else ():
        query = f"UPDATE {table} SET weight = weight * ? WHERE language = ?"
        connection.execute(query, [factor, language])


def make_room(connection: Connection, language: str) -> None:
    if gone := {
        word for _, word in trim(connection, "words", "language, word", "weight", language)
    }:
        # A word that has left the list must not live on unseen in a phrase.
        connection.executemany(
            "DELETE FROM grams WHERE language = ? AND last = ? AND earlier = ? AND word = ?",
            [
                (language, *gram)
                for gram in connection.execute(_GRAMS, [language]).fetchall()
                if not gone.isdisjoint(gram)
            ],
        )
    trim(connection, "grams", "language, last, earlier, word", "weight, earlier = ''", language)


def trim(connection: Connection, table: str, key: str, order: str, *language: str) -> list[Any]:
    """Bring a table under its limit. Gives the keys of the rows that had to go."""
    rows = f"FROM {table}" + " WHERE language = ?" * len(language)
    (count,) = connection.execute(f"SELECT count(*) {rows}", language).fetchone()
    if count <= LIMITS[table]:
        return []
    surplus = count - int(LIMITS[table] * _KEPT_OF_LIMIT)
    faintest = f"SELECT {key} {rows} ORDER BY {order} LIMIT {surplus}"
    gone = connection.execute(faintest, language).fetchall()
    connection.execute(f"DELETE FROM {table} WHERE ({key}) IN ({faintest})", language)
    return gone
