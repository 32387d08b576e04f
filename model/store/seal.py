"""The seal: a model's signature, format version, size, and a checksum of LMDB's own pages.

LMDB trusts its tree, so a cut or damaged file can end the process with a signal. The seal is
the first value in the file, where it can be found and tested before LMDB reads anything.
"""

import mmap
import struct
import zlib
from pathlib import Path
from typing import BinaryIO

from swiftype.model.errors import ModelError
from swiftype.model.store.records import FORMAT_VERSION

_SIGNATURE = b"\x00swiftype model\x00"
_SEAL = struct.Struct("<IIQ")
# Too long to share a leaf page, so it gets a page of its own, outside the checksum.
BLANK_SEAL = (b"\x00", _SIGNATURE.ljust(mmap.PAGESIZE // 2, b"\x00"))
_SEARCHED_BYTES = 1 << 18

# Offsets in LMDB 0.9's file format, as MDB_meta, MDB_page and MDB_node in mdb.c lay it out.
_LMDB_MAGIC = struct.pack("<I", 0xBEEFC0DE)
_PAGE_HEADER = 16
_META = struct.Struct("<40xI50xH32xQQQ")  # Page size, depth, root, last page, transaction.


def is_model(path: Path) -> bool:
    """True also for a damaged model, which a build may replace."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _seal_offset(file.read(_SEARCHED_BYTES)) is not None


def write_seal(path: Path) -> None:
    with path.open("r+b") as file:
        offset = _seal_offset(file.read(_SEARCHED_BYTES))
        assert offset is not None
        checksum, size = _survey(file)
        file.truncate(size)  # On Windows LMDB grows the file to the size of its map.
        file.seek(offset)
        file.write(_SEAL.pack(FORMAT_VERSION, checksum, size))


def check_seal(path: Path) -> None:
    with path.open("rb") as file:
        head = file.read(_SEARCHED_BYTES)
        offset = _seal_offset(head)
        if offset is None:
            if _is_lmdb(head) and _is_cut_short(file, head):
                raise ModelError(f"{path}: the model file is cut short")
            raise ModelError(f"{path}: not a swiftype model")
        version, checksum, size = _SEAL.unpack_from(head, offset)
        if version > FORMAT_VERSION:
            raise ModelError(f"{path}: model format {version} needs a newer swiftype")
        if (actual := file.seek(0, 2)) < size:
            raise ModelError(f"{path}: the model file is cut short ({actual:,} of {size:,} bytes)")
        try:
            is_whole = version > 0 and _survey(file) == (checksum, size)
        except (struct.error, ValueError):
            is_whole = False
    if not is_whole:
        raise damaged(path)


def damaged(path: Path) -> ModelError:
    return ModelError(f"{path}: the model file is damaged; build or copy it again")


def _is_lmdb(head: bytes) -> bool:
    return head.startswith(_LMDB_MAGIC, _PAGE_HEADER)


def _is_cut_short(file: BinaryIO, head: bytes) -> bool:
    if len(head) < _META.size or len(head) < 2 * _META.unpack_from(head)[0]:
        return True
    try:
        page_size, _, _, pages = _newest_meta(file)
    except (struct.error, ValueError):
        return False
    return file.seek(0, 2) < pages * page_size


def _seal_offset(head: bytes) -> int | None:
    offset = head.find(_SIGNATURE) + len(_SIGNATURE)
    is_found = len(_SIGNATURE) <= offset <= len(head) - _SEAL.size
    # An archive that merely holds a model is no model.
    return offset if is_found and _is_lmdb(head) else None


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _newest_meta(file: BinaryIO) -> tuple[int, int, int, int]:
    first = _META.unpack(_read(file, 0, _META.size))
    second = _META.unpack(_read(file, first[0], _META.size))
    page_size, depth, root, last_page, _ = max(first, second, key=lambda meta: meta[-1])
    if not 512 <= page_size <= 1 << 16:
        raise ValueError("impossible page size")
    return page_size, depth, root, last_page + 1


def _survey(file: BinaryIO) -> tuple[int, int]:
    """The checksum of the meta, branch and leaf pages, and the size that the file should have."""
    page_size, depth, root, pages = _newest_meta(file)
    pages_left = pages_held = file.seek(0, 2) // page_size
    checksum = zlib.crc32(_read(file, 0, 2 * page_size))
    waiting = [(root, depth)]
    while waiting:
        number, height = waiting.pop()
        pages_left -= 1
        if number >= pages_held or pages_left < 0:
            raise ValueError("the tree leaves the file, or loops")
        page = _read(file, number * page_size, page_size)
        checksum = zlib.crc32(page, checksum)
        if height > 1:
            nodes = (int.from_bytes(page[12:14], "little") - _PAGE_HEADER) // 2
            for start in struct.unpack_from(f"<{nodes}H", page, _PAGE_HEADER):
                waiting.append((int.from_bytes(page[start : start + 6], "little"), height - 1))
    return checksum, pages * page_size
