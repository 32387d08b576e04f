"""The SQLite file around personal data: private, shared between processes, and never lost.

SQLite rather than LMDB, because it can erase bytes while other processes have the file open.
"""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from swiftype.model.errors import PersonalError
from swiftype.model.privacy import create_private

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"swft")
_PATIENCE_SECONDS = 15
# By message, since most of these share their code with mistakes in a query.
_SIGNS_OF_DAMAGE = re.compile(
    "malformed|not a database|unsupported file format|no such (table|column)|Could not decode"
)

# No table has row numbers, which would tell the order in which words were written.
_TABLES = {
    "words": "language TEXT, word TEXT, weight REAL, uses INT, form TEXT, votes INT, is_new INT,"
    " PRIMARY KEY (language, word)",
    "grams": "language TEXT, last TEXT, earlier TEXT, word TEXT, weight REAL,"
    " PRIMARY KEY (language, last, earlier, word)",
    "clocks": "language TEXT PRIMARY KEY, clock INT",
    "trust": "language TEXT, depth INT, hits REAL, chances REAL, PRIMARY KEY (language, depth)",
    "rules": "word TEXT PRIMARY KEY, form TEXT, is_blocked INT",
    "fingerprints": "fingerprint INT PRIMARY KEY, day TEXT",
    "days": "day TEXT PRIMARY KEY, written INT, saved INT",
}
_PRAGMAS = (
    "secure_delete = ON",
    "temp_store = MEMORY",  # Or sorting and compacting would leave copies in the temp folder.
    "cache_spill = OFF",  # So that readers wait only for a commit itself.
    "trusted_schema = OFF",
)

Result = TypeVar("Result")
Stamp = tuple[int, int, int, int] | None


class _NotOursError(Exception):
    """The file is a database, but holds what swiftype never wrote."""


class Database:
    """The file is made by the first write. What goes wrong while reading is left in `problem`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        self._name = os.fspath(path)
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._has_tables = False
        self._writes = 0  # Two in quick succession may leave the file's time the same.
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection, self._has_tables = None, False

    def stamp(self) -> Stamp:
        """Changes whenever any process writes."""
        try:
            status = os.stat(self._name)  # noqa: PTH116 (this runs for every key)
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size, self._writes

    def read(self, into: Callable[[list[Any]], Result], query: str, *values: object) -> Result:
        """The rows as `into` makes them. Where the file is missing or fails, there are none."""
        try:
            with self._guarded():
                if self._open(create=False):
                    assert self._connection
                    rows = self._connection.execute(query, values).fetchall()
                    try:
                        return into(rows)
                    except (TypeError, ValueError):
                        raise _NotOursError from None
        except PersonalError as error:
            self.problem = str(error)
        return into([])

    def write(self, change: Callable[[sqlite3.Connection], Result]) -> Result:
        """Make the change wholly or not at all. After damage it goes into a new file."""
        try:
            return self._write(change)
        except PersonalError as error:
            if not error.was_set_aside:
                raise
            self.problem = str(error)
        return self._write(change)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """The reads within see one state of the file."""
        with self._lock:
            self.read(list, "BEGIN")
            try:
                yield
            finally:
                if self._connection:
                    self._connection.rollback()

    def compact(self) -> None:
        """Write the file anew. Moving rows between pages can leave copies that deleting misses."""
        with self._guarded():
            if self._open(create=False):
                assert self._connection
                self._connection.execute("VACUUM")

    def _write(self, change: Callable[[sqlite3.Connection], Result]) -> Result:
        with self._guarded():
            self._open(create=True)
            self._writes += 1
            assert self._connection
            with self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._check_format():
                    _run_all(connection, _creation())
                return change(connection)

    def _open(self, create: bool) -> bool:
        """Whether there are tables to read."""
        if create and self.stamp() is None:
            create_private(self.path)  # SQLite gives its journal the same mode.
        stamp = self.stamp()
        if stamp is None or stamp[0] != self._inode:  # It was removed, or set aside by another.
            self.close()
        if stamp is None:
            return False
        if self._connection is None:
            self._inode = stamp[0]
            self._connection = sqlite3.connect(
                f"{self.path.absolute().as_uri()}?mode=rw",
                timeout=_PATIENCE_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            _run_all(self._connection, [f"PRAGMA {pragma}" for pragma in _PRAGMAS])
        self._has_tables = self._has_tables or self._check_format()
        return self._has_tables

    def _check_format(self) -> bool:
        assert self._connection
        owner, version, tables = self._connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != _APPLICATION_ID:
            raise _NotOursError
        if tables and version > FORMAT_VERSION:
            raise PersonalError(f"{self.path} is from a newer swiftype; upgrade to use it")
        return bool(tables)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (_NotOursError, UnicodeDecodeError):  # The second is from a damaged schema.
                raise self._set_aside() from None
            except sqlite3.DatabaseError as error:
                if _SIGNS_OF_DAMAGE.search(str(error)):
                    raise self._set_aside() from None
                self.close()
                raise PersonalError(f"cannot use {self.path}: {error}") from None
            except OSError as error:
                raise PersonalError(f"cannot use {self.path}: {error.strerror}") from None

    def _set_aside(self) -> PersonalError:
        self.close()
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        try:
            with suppress(FileNotFoundError):
                if self.path.stat().st_ino == self._inode:  # Else another process was first.
                    self.path.rename(aside)
        except OSError as error:
            return PersonalError(f"{self.path} is damaged and cannot be moved: {error.strerror}")
        kept = aside if aside.exists() else aside.with_suffix(".damaged-*")
        found = PersonalError(f"Your personal words were damaged and start anew. Kept as {kept}")
        found.was_set_aside = True
        return found


def _creation() -> list[str]:
    return [
        f"PRAGMA application_id = {_APPLICATION_ID}",
        f"PRAGMA user_version = {FORMAT_VERSION}",
        *(f"CREATE TABLE {name} ({columns}) WITHOUT ROWID" for name, columns in _TABLES.items()),
    ]


def _run_all(connection: sqlite3.Connection, statements: Sequence[str]) -> None:
    for statement in statements:  # executescript would end the transaction.
        connection.execute(statement)
