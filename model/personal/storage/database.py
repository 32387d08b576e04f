"""The SQLite file around personal data: private, shared between processes, and never lost.

SQLite rather than LMDB, because it can erase bytes while other processes have the file open.
"""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from swiftype.model.errors import PersonalError
from swiftype.model.personal.storage.schema import APPLICATION_ID, FORMAT_VERSION, create_tables
from swiftype.support.printing import counted
from swiftype.support.privacy import create_private, erase_private

_OLDEST_SQLITE = (3, 24)  # The first with ON CONFLICT DO UPDATE.
_PATIENCE_SECONDS = 30
# By message, since most of these share their code with mistakes in a query.
_SIGNS_OF_DAMAGE = re.compile(
    "malformed|not a database|unsupported file format|no such (table|column)|Could not decode"
)
_PRAGMAS = (
    "secure_delete = ON",
    "temp_store = MEMORY",  # Or sorting and compacting would leave copies in the temp folder.
    "cache_spill = OFF",  # So that readers wait only for a commit itself.
    "trusted_schema = OFF",
)

Result = TypeVar("Result")
Stamp = tuple[int, int, int, int] | None


class _DamageError(Exception):
    """The file holds what swiftype never wrote."""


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

    def damaged_copies(self) -> list[Path]:
        return sorted(self.path.parent.glob(f"{self.path.name}.damaged-*"))

    def read(self, into: Callable[[list[Any]], Result], query: str, *values: object) -> Result:
        """The rows as `into` makes them. Where the file is missing or fails, there are none."""

        def fetch(connection: sqlite3.Connection) -> Result:
            rows = connection.execute(query, values).fetchall()
            try:
                return into(rows)
            except (TypeError, ValueError):
                raise _DamageError from None

        with self._lock:
            if self._connection and self._connection.in_transaction:
                return fetch(self._connection)  # A failure is the whole transaction's.
            try:
                return self._mending(lambda: fetch(db) if (db := self._open()) else into([]))
            except PersonalError as error:
                self.problem = str(error)
        return into([])

    def snapshot(self, look: Callable[[], Result]) -> Result:
        """The reads in `look` see one state of the file. A failure is raised."""

        def attempt() -> Result:
            if (connection := self._open()) is None:
                return look()
            with connection:
                connection.execute("BEGIN")
                return look()

        return self._mending(attempt)

    def write(self, change: Callable[[sqlite3.Connection], Result]) -> Result:
        """Make the change wholly or not at all. After damage it is made again, in a new file."""
        return self._mending(lambda: self._write(change))

    def compact(self) -> None:
        """Write the file anew. Moving rows between pages can leave copies that deleting misses."""
        self._mending(lambda: (connection := self._open()) and connection.execute("VACUUM"))

    def erase(self) -> None:
        """Other processes notice that the file is gone, and start a new one."""
        journal = self.path.with_name(f"{self.path.name}-journal")
        with self._lock:
            self.close()
            for path in filter(Path.is_file, [self.path, journal, *self.damaged_copies()]):
                erase_private(path)

    def _write(self, change: Callable[[sqlite3.Connection], Result]) -> Result:
        if self.stamp() is None:
            _check_sqlite()
            create_private(self.path)  # SQLite gives its journal the same mode.
        self._open()
        self._writes += 1
        assert self._connection
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not self._version():
                create_tables(connection)
            return change(connection)

    def _open(self) -> sqlite3.Connection | None:
        """None while there are no tables to read."""
        stamp = self.stamp()
        if stamp is None or stamp[0] != self._inode:  # It was removed, or set aside by another.
            self.close()
        if stamp is None:
            return None
        if self._connection is None:
            _check_sqlite()
            self._inode = stamp[0]
            self._connection = sqlite3.connect(
                f"{self.path.absolute().as_uri()}?mode=rw",
                timeout=_PATIENCE_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            for pragma in _PRAGMAS:
                self._connection.execute(f"PRAGMA {pragma}")
        if not self._has_tables:
            if (version := self._version()) == 1:
                self._upgrade(self._connection)
            self._has_tables = version > 0
        return self._connection if self._has_tables else None

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        from swiftype.model.personal.storage.migration import upgrade_store

        with connection:
            connection.execute("BEGIN IMMEDIATE")
            try:
                if self._version() == 1:  # Else another process was first.
                    upgrade_store(connection)
            except (TypeError, AttributeError, OverflowError):
                raise _DamageError from None
        connection.execute("VACUUM")

    def _version(self) -> int:
        """0 for a file with no tables."""
        assert self._connection
        owner, version, tables = self._connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and (owner != APPLICATION_ID or version < 1):
            raise _DamageError
        if tables and version > FORMAT_VERSION:
            raise PersonalError(f"{self.path} is from a newer swiftype; upgrade to use it")
        return int(version) if tables else 0

    def _mending(self, action: Callable[[], Result]) -> Result:
        """If `action` meets damage, it runs once more on what could be saved."""
        with self._lock:
            try:
                try:
                    return action()
                except (_DamageError, UnicodeDecodeError, sqlite3.DatabaseError) as error:
                    if isinstance(error, sqlite3.Error) and not _SIGNS_OF_DAMAGE.search(str(error)):
                        raise
                self._rebuild()
                return action()
            except (_DamageError, UnicodeDecodeError, sqlite3.DatabaseError, OSError) as error:
                self.close()
                reason = getattr(error, "strerror", None) or str(error) or "it is damaged"
                raise PersonalError(f"cannot use {self.path}: {reason}") from None

    def _rebuild(self) -> None:
        from swiftype.model.personal.storage.rows import salvage

        self.close()
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        with suppress(FileNotFoundError):
            if self.path.stat().st_ino == self._inode:  # Else another process was first.
                damaged = self.path.rename(aside).read_bytes()
                rows = self._write(lambda connection: salvage(connection, damaged))
                self.problem = (
                    f"Your personal words were damaged. {counted(rows, 'row')} of words and phrases"
                    f" could be saved. The damaged file is kept as {aside}"
                )


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, each)) for each in (_OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise PersonalError(f"personal words need SQLite {needed} or later, and this is {found}")
