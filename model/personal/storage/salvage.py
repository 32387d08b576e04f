"""The rows that a damaged store still holds.

SQLite gives up on a table at its first bad page, and Python has no access to its recovery
extension. So each page is read by itself, as https://sqlite.org/fileformat.html lays it out.
Deleted rows cannot come back this way, because the store overwrites them with zeros.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_PAGE_SIZE = 4096  # SQLite's default, which the store keeps.
# A table without row numbers is stored as an index. By kind of page: the size of its header, and
# of the pointer to a child that starts each cell.
_INDEX_PAGES = {0x02: (12, 4), 0x0A: (8, 0)}
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # By serial type.
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_STRING = 7, 12


def readable_rows(file: bytes) -> Iterator[list[Any]]:
    """Of all tables, mixed. Some may be garbled, so each needs checking."""
    for start in range(0, len(file), _PAGE_SIZE):
        page = file[start : start + _PAGE_SIZE].ljust(_PAGE_SIZE, b"\0")
        if page[0] in _INDEX_PAGES:
            header, pointer = _INDEX_PAGES[page[0]]
            cells = min(int.from_bytes(page[3:5]), (_PAGE_SIZE - header) // 2)
            for cell in struct.unpack_from(f">{cells}H", page, header):
                with suppress(LookupError, ValueError, struct.error):
                    yield _record(page, cell + pointer)


def _record(page: bytes, cell: int) -> list[Any]:
    size, start = _varint(page, cell)
    header_size, place = _varint(page, start)
    body, row = start + header_size, []
    while place < start + header_size:
        kind, place = _varint(page, place)
        value, length = _value(page, body, kind)
        row.append(value)
        body += length
    if body != start + size or body > len(page):
        raise ValueError("the record's parts do not add up")
    return row


def _value(page: bytes, start: int, kind: int) -> tuple[Any, int]:
    """And its length in bytes."""
    if kind >= _FIRST_STRING:
        raw = page[start : start + (length := (kind - _FIRST_STRING) // 2)]
        return raw.decode() if kind % 2 else raw, length
    if kind == _FLOAT:
        return struct.unpack_from(">d", page, start)[0], 8
    if length := _INTEGER_BYTES.get(kind, 0):
        return int.from_bytes(page[start : start + length], signed=True), length
    return _CONSTANTS[kind], 0


def _varint(page: bytes, place: int) -> tuple[int, int]:
    """And the place after it."""
    value = 0
    while page[place] & 0x80:
        value, place = value << 7 | page[place] & 0x7F, place + 1
    return value << 7 | page[place], place + 1
