"""The LMDB file around a model's records."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakValueDictionary

import lmdb
import zstandard

from swiftype.model.errors import ModelError
from swiftype.model.store import seal
from swiftype.model.store.records import Entry

_ENGINE = 0  # LMDB 0.9's file format, whatever the library's default becomes.
_TRANSACTION_BYTES = 16 << 20  # LMDB holds a transaction's pages in memory.


def write_container(path: Path, entries: Iterable[Entry]) -> None:
    """Write a new file from entries in key order."""
    with lmdb.open(
        os.fspath(path), subdir=False, lock=False, sync=False, mode=0o666, lib_version=_ENGINE
    ) as env:
        batch, batch_bytes = [seal.BLANK_SEAL], 0
        for entry in entries:
            batch.append(entry)
            batch_bytes += len(entry[1])
            if batch_bytes > _TRANSACTION_BYTES:
                _append(env, batch)
                batch, batch_bytes = [], 0
        _append(env, batch)
    seal.write_seal(path)


def _append(env: lmdb.Environment, batch: list[Entry]) -> None:
    room = sum(2 * len(value) + 256 for _, value in batch) + (4 << 20)
    env.set_mapsize((env.info()["last_pgno"] + 1) * env.stat()["psize"] + room)
    with env.begin(write=True) as transaction:
        # putmulti drops a key that is out of order and says so only in this number.
        _, added = transaction.cursor().putmulti(batch, append=True)
    if added != len(batch):
        raise AssertionError("model entries are out of order")


class Container:
    """An open model file. It closes when its last reader releases it or is collected."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.readers = 0
        self._env = lmdb.open(
            os.fspath(path), subdir=False, readonly=True, lock=False, readahead=False
        )
        self._transaction = self._env.begin()
        self._lock = threading.Lock()  # Neither a transaction nor a decompressor is thread-safe.
        self._decompressor = zstandard.ZstdDecompressor()

    def release(self) -> None:
        with _opening, self._lock:
            self.readers -= 1
            if not self.readers:
                self._env.close()

    def get(self, key: bytes) -> bytes | None:
        with self._reading() as transaction:
            value = transaction.get(key)
            return None if value is None else self._decompress(value)

    def key_at_or_before(self, key: bytes) -> bytes:
        with self._reading() as transaction:
            cursor = transaction.cursor()
            if not cursor.set_range(key):
                cursor.last()
            elif cursor.key() != key:
                cursor.prev()
            return bytes(cursor.key())

    def keys(self, prefix: bytes) -> Iterator[bytes]:
        with self._reading() as transaction:
            keys = list(transaction.cursor().iternext(values=False))
        return (key for key in keys if key.startswith(prefix))

    @contextmanager
    def _reading(self) -> Iterator["lmdb.Transaction[bytes]"]:
        with self._lock:
            try:
                yield self._transaction
            except (lmdb.Error, zstandard.ZstdError):
                if not self.readers:
                    raise ModelError(f"{self.path}: the model is closed") from None
                raise seal.damaged(self.path) from None

    def _decompress(self, value: bytes) -> bytes:
        # As a stream, so that a damaged size field cannot ask for all the memory there is.
        stream = self._decompressor.decompressobj()
        raw = stream.decompress(value)
        if not stream.eof:
            raise seal.damaged(self.path)
        return raw


# LMDB lets a process open a file only once, so its readers share it.
_open_files: WeakValueDictionary[tuple[int, int], Container] = WeakValueDictionary()
_opening = threading.Lock()


def open_container(path: Path) -> Container:
    try:
        if not path.is_file():
            raise ModelError(f"{path}: not a swiftype model")
        status = path.stat()
        identity = (status.st_dev, status.st_ino)
        seal.check_seal(path)
        with _opening:
            container = _open_files.get(identity)
            if container is None or not container.readers:
                container = _open_files[identity] = Container(path)
            container.readers += 1
            return container
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from None
    except lmdb.Error as error:
        raise ModelError(f"cannot open the model: {error}") from None
