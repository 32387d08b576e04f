"""The user's words as the user sees them: to list, add, forget and block."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, NamedTuple, Self

from swiftype.model.errors import OptionError
from swiftype.model.language import DEFAULT_LANGUAGE, get_language, plain_form
from swiftype.model.locations import personal_file
from swiftype.model.personal.storage.database import Database
from swiftype.model.tokeniser import MAX_WORD_LENGTH, word_spans

USES_TO_OFFER = 3  # For a word that the model lacks.
_MOST_DAYS = 3660

Status = Literal["added", "blocked", "new", "waiting", "known"]
_LIST_ORDER: tuple[Status, ...] = ("added", "blocked", "new", "waiting", "known")


class Entry(NamedTuple):
    word: str
    uses: int
    status: Status


class Day(NamedTuple):
    day: str
    written: int
    saved: int


def key_of(word: str) -> str:
    """Added and blocked words hold in every language, so they are folded by no one's rules."""
    return get_language(DEFAULT_LANGUAGE).fold(_storable(word))


def _storable(text: str) -> str:
    """A command's argument may hold bytes that are not UTF-8."""
    return text.strip().encode(errors="replace").decode()


def checked_word(text: str) -> str:
    word = plain_form(text.strip())
    if word_spans(word) != [(0, len(word))] or len(word) > MAX_WORD_LENGTH:
        raise OptionError(
            f"'{text[:80]}' is not a word: up to {MAX_WORD_LENGTH} letters, with inner apostrophes"
        )
    return word


class PersonalStore:
    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or personal_file())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def take_problem(self) -> str:
        """What went wrong since this was last asked, without stopping anything."""
        problem, self.database.problem = self.database.problem, ""
        return problem

    def entries(self, search: str = "") -> list[Entry]:
        """The user's own words first, and the most used first among those."""
        return self.database.read(
            _entries,
            """SELECT word, form, uses, is_new, NULL FROM words
            WHERE instr(word, ?1) OR instr(word, ?2) UNION ALL
            SELECT word, form, 0, 0, is_blocked FROM rules WHERE instr(word, ?1)""",
            key_of(search),
            get_language("tr").fold(_storable(search)),  # There, `I` is the capital of `ı`.
        )

    def add(self, words: Iterable[str]) -> None:
        self._rule(words, is_blocked=False)

    def block(self, words: Iterable[str]) -> None:
        self._rule(words, is_blocked=True)

    def unblock(self, word: str) -> bool:
        query = "DELETE FROM rules WHERE word = ? AND is_blocked"
        return bool(self.database.write(lambda db: db.execute(query, [key_of(word)]).rowcount))

    def forget(self, words: Iterable[str]) -> list[str]:
        """Erase the words and every phrase with one. Gives those that were there. Blocks stay."""
        if self.database.stamp() is None:
            return []
        wanted = list(words)
        found = self.database.write(lambda db: [word for word in wanted if _erase(db, word)])
        self.database.compact()
        return found

    def forget_all(self) -> None:
        def erase(connection: Connection) -> None:
            for (table,) in connection.execute("SELECT name FROM sqlite_schema").fetchall():
                connection.execute(f'DELETE FROM "{table}"')

        self.database.write(erase)
        self.database.compact()

    def record_effort(self, written: int, saved: int) -> None:
        def record(connection: Connection) -> None:
            connection.execute(
                """INSERT INTO days VALUES (?1, ?2, ?3)
                ON CONFLICT DO UPDATE SET written = written + ?2, saved = saved + ?3""",
                [date.today().isoformat(), written, saved],
            )
            latest = f"SELECT day FROM days ORDER BY day DESC LIMIT {_MOST_DAYS}"
            connection.execute(f"DELETE FROM days WHERE day NOT IN ({latest})")

        self.database.write(record)

    def days(self) -> list[Day]:
        return self.database.read(
            lambda rows: [Day(str(date.fromisoformat(day)), int(a), int(b)) for day, a, b in rows],
            "SELECT * FROM days",
        )

    def _rule(self, words: Iterable[str], is_blocked: bool) -> None:
        # A hyphen parts words for the predictor, so `Smith-Quorvath` adds both. Blocking both
        # would be a surprise.
        parts = words if is_blocked else (part for word in words for part in word.split("-"))
        rows = [(key_of(word), word, is_blocked) for word in map(checked_word, parts)]
        self.database.write(lambda db: db.executemany("REPLACE INTO rules VALUES (?, ?, ?)", rows))


def _erase(connection: Connection, word: str) -> bool:
    before = connection.total_changes
    for (language,) in connection.execute("SELECT language FROM clocks").fetchall():
        folded = get_language(language).fold(_storable(word))
        for table, columns in (("words", ["word"]), ("grams", ["word", "last", "earlier"])):
            # The range also takes in `Ann's` and `Ann'll`, which hold the same bytes.
            has_it = " OR ".join(f"{c} = ?2 OR {c} BETWEEN ?3 AND ?4" for c in columns)
            connection.execute(
                f"DELETE FROM {table} WHERE language = ?1 AND ({has_it})",
                [language, folded, f"{folded}'", f"{folded}("],
            )
    connection.execute("DELETE FROM rules WHERE word = ? AND NOT is_blocked", [key_of(word)])
    return connection.total_changes > before


def _entries(rows: list[tuple[str, str, int, int, int | None]]) -> list[Entry]:
    found: dict[str, Entry] = {}
    for word, form, uses, is_new, is_blocked in rows:
        other = found.get(word)
        uses += other.uses if other else 0
        status: Status = "known" if not is_new else "new" if uses >= USES_TO_OFFER else "waiting"
        if is_blocked is not None:
            status = "blocked" if is_blocked else "added"
        found[word] = Entry(str(form), uses, status)
    return sorted(found.values(), key=lambda e: (_LIST_ORDER.index(e.status), -e.uses, e.word))
