"""A model's word classes, to and from bytes. They are a section of it, or a file beside it."""

import struct
import zlib
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import zstandard

from swiftype.model.store import records
from swiftype.model.store.reader import Store
from swiftype.model.store.seal import damaged

SECTION = "word classes"
# A level is the logarithm of a lift, in seven bits.
LEVELS_PER_NAT = 3
LEVEL_ZERO = 64
MAX_LEVEL = 127

_SIZE = struct.Struct("<I")


class ClassTables(NamedTuple):
    classes: Sequence[int]  # By word.
    masses: Sequence[float]  # By class: what its words' probabilities add up to with no context.
    near: bytes  # A level for each class of the last word, and in that row for each of the next.
    far: bytes  # The same for the word before the last.


def pack_tables(tables: ClassTables) -> bytes:
    classes = records.to_planes(array("H", tables.classes).tobytes(), 2)
    masses = array("f", tables.masses).tobytes()
    return b"".join([_SIZE.pack(len(tables.masses)), masses, tables.near, tables.far, *classes])


def read_tables(store: Store) -> ClassTables | None:
    if not (raw := store.section(SECTION) or _read_beside(store)):
        return None
    (size,) = _SIZE.unpack_from(raw)
    near = _SIZE.size + 4 * size
    far, classes = near + size**2, near + 2 * size**2
    masses = array("f", raw[_SIZE.size : near]).tolist()
    by_word = records.from_planes(raw[classes:], "H")
    return ClassTables(by_word, masses, raw[near:far], raw[far:classes])


def path_beside(model: Path) -> Path:
    return model.with_suffix(".classes")


def pack_beside(store: Store, tables: ClassTables) -> bytes:
    return _fingerprint(store) + records.new_compressor(level=19).compress(pack_tables(tables))


def _read_beside(store: Store) -> bytes | None:
    """None also for a file that was made for another model of the same name."""
    path = path_beside(store.path)
    if not path.is_file():
        return None
    packed, fingerprint = path.read_bytes(), _fingerprint(store)
    if not packed.startswith(fingerprint):
        return None
    try:
        return zstandard.decompress(packed.removeprefix(fingerprint))
    except zstandard.ZstdError:
        raise damaged(path) from None


def _fingerprint(store: Store) -> bytes:
    return _SIZE.pack(zlib.crc32(store.section(records.WORD_COSTS) or b""))
