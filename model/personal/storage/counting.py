"""How lessons enter the store: recent use weighs more, and the faintest counts make room.

Old weights are not lowered. Each new use is worth more instead, by a clock that counts words.
"""

from datetime import date
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from swiftype.model.personal.learning.lesson import Lesson

HALF_LIFE = 200_000  # Words.
LIMITS = {"words": 40_000, "grams": 300_000, "fingerprints": 200_000}  # Rows.
_KEPT_OF_LIMIT = 0.9
# The clock moves in steps, or a weight would tell which counts came from one passage.
_STEP = 1000
LATEST_CLOCK = 100 * HALF_LIFE
_TRUST_HALF_LIFE = 10_000
_GRAMS = "SELECT last, earlier, word FROM grams WHERE language = ?"


def worth_of_use(clock: int) -> float:
    return float(2 ** (clock // _STEP * _STEP / HALF_LIFE))


def clock_of(connection: Connection, language: str) -> int:
    rows = connection.execute("SELECT clock FROM clocks WHERE language = ?", [language])
    return sum(clock for (clock,) in rows)


def add_lesson(connection: Connection, lesson: "Lesson") -> None:
    language, words = lesson.language, lesson.uses.total()
    clock = clock_of(connection, language) + words
    worth = worth_of_use(clock)
    # The form is a running majority vote, so one column does for any number of forms.
    connection.executemany(
        """INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        weight = weight + excluded.weight, uses = uses + excluded.uses, is_new = excluded.is_new,
        form = iif(votes >= excluded.votes, form, excluded.form),
        votes = abs(votes + iif(form = excluded.form, excluded.votes, -excluded.votes))""",
        [
            (language, word, uses * worth, uses, *lesson.form(word), word in lesson.new_words)
            for word, uses in sorted(lesson.uses.items())
        ],
    )
    connection.executemany(
        """INSERT INTO grams VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET weight = weight + excluded.weight""",
        [(language, *gram, uses * worth) for gram, uses in sorted(lesson.grams.items())],
    )
    kept = 0.5 ** (words / _TRUST_HALF_LIFE)
    connection.executemany(
        """INSERT INTO trust VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET hits = hits * ?5 + ?3, chances = chances * ?5 + ?4""",
        [
            (language, depth, hits, lesson.chances[depth], kept)
            for depth, hits in enumerate(lesson.hits)
        ],
    )
    if clock > LATEST_CLOCK:  # Long before a float would overflow.
        scale_weights(connection, language, 1 / worth)
        clock = 0
    connection.execute("REPLACE INTO clocks VALUES (?, ?)", [language, clock])
    make_room(connection, language)


def scale_weights(connection: Connection, language: str, factor: float) -> None:
    for table in ("words", "grams") if factor != 1 else ():
        query = f"UPDATE {table} SET weight = weight * ? WHERE language = ?"
        connection.execute(query, [factor, language])


def add_fingerprints(connection: Connection, fingerprints: list[int]) -> bool:
    """False, with nothing added, if one of them is there already."""
    query = "SELECT 1 FROM fingerprints WHERE fingerprint = ?"
    if any(connection.execute(query, [each]).fetchone() for each in fingerprints):
        return False
    today = date.today().isoformat()
    connection.executemany(
        "INSERT INTO fingerprints VALUES (?, ?)", [(each, today) for each in fingerprints]
    )
    _trim(connection, "fingerprints", "fingerprint", "day")
    return True


def make_room(connection: Connection, language: str) -> None:
    if gone := {
        word for _, word in _trim(connection, "words", "language, word", "weight", language)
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
    _trim(connection, "grams", "language, last, earlier, word", "weight, earlier = ''", language)


def _trim(connection: Connection, table: str, key: str, order: str, *language: str) -> list[Any]:
    """Gives the keys of the rows that had to go."""
    rows = f"FROM {table}" + " WHERE language = ?" * len(language)
    (count,) = connection.execute(f"SELECT count(*) {rows}", language).fetchone()
    if count <= LIMITS[table]:
        return []
    surplus = count - int(LIMITS[table] * _KEPT_OF_LIMIT)
    faintest = f"SELECT {key} {rows} ORDER BY {order} LIMIT {surplus}"
    query = f"DELETE FROM {table} WHERE ({key}) IN ({faintest}) RETURNING {key}"
    return connection.execute(query, language).fetchall()
