"""A text file on disk: read exactly, and replaced whole or not at all."""

import errno
import os
import re
import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from swiftype.model.errors import SwiftypeError
from swiftype.tui.text.hard_wrap import kind_of

MOST_BYTES = 16_000_000
_BOM = "\ufeff"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class FileError(SwiftypeError):
    """The text cannot be read or saved."""


def to_bytes(text: str) -> bytes:
    """Stray bytes go out as they came in."""
    return text.encode(errors="surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def without_stray_bytes(text: str) -> str:
    """For other programs, which take only Unicode. One character stands for each byte."""
    return _STRAY_BYTE.sub("\ufffd", text)


def read_text(stream: BinaryIO, name: object, *, keep_stray_bytes: bool = False) -> str:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise FileError(f"{name}: too large to edit (the limit is {MOST_BYTES // 10**6} MB)")
    # A stray NUL is allowed in text. Many of them are not text, though they are valid UTF-8.
    if data.count(0) > max(8, len(data) // 10):
        raise FileError(f"{name}: a binary file, not UTF-8 text")
    try:
        return from_bytes(data) if keep_stray_bytes else data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{name}: binary, or not UTF-8 text (line {line})") from error


@dataclass
class TextFile:
    """Where the text belongs, and what was there when it was last read or saved."""

    path: Path | None = None
    stored: str | None = None

    @classmethod
    def open(cls, path: Path) -> Self:
        """A file that is not there yet opens empty, and is made by the first save."""
        try:
            mode = path.stat().st_mode
            if not stat.S_ISREG(mode):
                raise FileError(f"{path}: {_not_a_file(mode)}")
            with path.open("rb") as stream:
                # `git commit -v` appends a diff, in whatever encodings the changed files have.
                is_commit = kind_of(path) == "commit"
                return cls(path, read_text(stream, path, keep_stray_bytes=is_commit))
        except FileNotFoundError:
            return cls(path)
        except OSError as error:
            raise FileError(f"{path}: {error.strerror}") from error

    @property
    def text(self) -> str:
        return (self.stored or "").removeprefix(_BOM)

    @property
    def bom(self) -> str:
        return _BOM if (self.stored or "").startswith(_BOM) else ""

    def would_overwrite(self) -> bool:
        """Whether the disk holds something other than what was read or saved."""
        assert self.path is not None
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file can raise)
            return False
        if self.stored is None:
            return True
        ours = to_bytes(self.stored)
        try:
            return self.path.stat().st_size != len(ours) or self.path.read_bytes() != ours
        except OSError:
            return True

    def save(self, contents: str) -> None:
        assert self.path is not None
        try:
            _replace(Path(os.path.realpath(self.path)), to_bytes(contents))
        except OSError as error:
            raise FileError(f"Cannot save {self.path.name}: {error.strerror}") from error
        self.stored = contents


def write_atomically(target: Path, data: bytes, *, mode: int, like: Path | None = None) -> None:
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if like:
                _copy_ownership_and_mode(like, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.utime(temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _replace(target: Path, data: bytes) -> None:
    if not target.exists():
        write_atomically(target, data, mode=0o666)
        return
    mode = target.stat().st_mode
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, _not_a_file(mode))
    # Renaming over a read-only file would succeed, so ask first.
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "the file is read-only")
    write_atomically(target, data, mode=0o600, like=target)


def _copy_ownership_and_mode(source: Path, target: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Apart, because a member of the group may set the group but not the owner.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
    with suppress(PermissionError):  # FAT and some network drives have no modes.
        shutil.copystat(source, target)


def _not_a_file(mode: int) -> str:
    return "a folder, not a file" if stat.S_ISDIR(mode) else "not a regular file"
