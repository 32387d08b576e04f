"""A model's word classes, to and from bytes. They are a section of it."""

import struct
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from swiftype.model.ngram.store import records
from swiftype.model.ngram.store.reader import Store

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
    if not (raw := store.section(SECTION)):
        return None
    (size,) = _SIZE.unpack_from(raw)
    near = _SIZE.size + 4 * size
    far, classes = near + size**2, near + 2 * size**2
    masses = array("f", raw[_SIZE.size : near]).tolist()
    by_word = records.from_planes(raw[classes:], "H")
    return ClassTables(by_word, masses, raw[near:far], raw[far:classes])
