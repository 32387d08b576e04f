"""A text file on disk: read exactly, and saved only as what can be read again."""

import errno
import os
import re
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from swiftype.editing.files.saving import PartlyWrittenError, write_file
from swiftype.editing.text.file_kinds import kind_of
from swiftype.model.errors import SwiftypeError

MOST_BYTES = 100_000_000
_BOM = "\ufeff"
_STRAY_BYTE = re.compile(
    "[\udc80-\udcff]"
)  # What surrogateescape makes of a byte that is not UTF-8.


class FileError(SwiftypeError):
    """The text cannot be read or saved."""

    @property
    def damaged_the_file(self) -> bool:
        return isinstance(self.__cause__, PartlyWrittenError)


def to_bytes(text: str) -> bytes:
    """Stray bytes go out as they came in."""
    return text.encode(errors="surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def without_stray_bytes(text: str) -> str:
    """For other programs, which take only Unicode. One character stands for each byte."""
    return _STRAY_BYTE.sub("\ufffd", text)


def is_restricted(path: Path | None, *, if_missing: bool = False) -> bool:
    """Whether its mode keeps anyone from reading it."""
    try:
        return path is not None and path.stat().st_mode & 0o044 != 0o044
    except OSError:
        return if_missing


def read_text(stream: BinaryIO, name: object, *, keep_stray_bytes: bool = False) -> str:
    return _decode(stream.read(MOST_BYTES + 1), name, keep_stray_bytes)


def _decode(data: bytes, name: object, keep_stray_bytes: bool) -> str:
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
    def open(cls, path: Path, *, keep_stray_bytes: bool = False) -> Self:
        """A file that is not there yet opens empty, and is made by the first save."""
        try:
            mode = path.stat().st_mode
            if not stat.S_ISREG(mode):
                raise FileError(f"{path}: {_not_a_file(mode)}")
            with path.open("rb") as stream:
                is_lenient = keep_stray_bytes or _may_hold_stray_bytes(path)
                return cls(path, read_text(stream, path, keep_stray_bytes=is_lenient))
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

    def save(
        self, contents: str, *, is_private: bool, is_restricted: bool, back_up: Callable[[], None]
    ) -> None:
        """`back_up` is called before a write in place, and raises OSError to stop it.

        If the file is new, restricted text is for its owner alone: the group may be another.
        """
        assert self.path is not None
        failure, data = f"Cannot save {self.path.name}", to_bytes(contents)
        _decode(data, failure, _may_hold_stray_bytes(self.path))  # What is saved must open again.
        target = Path(os.path.realpath(self.path))
        try:
            _check_writable(target)
            mode = 0o600 if is_restricted else 0o666
            write_file(target, data, new_mode=mode, is_private=is_private, back_up=back_up)
        except OSError as error:
            damage = ", and it is partly written" * isinstance(error, PartlyWrittenError)
            raise FileError(f"{failure}: {error.strerror}{damage}") from error
        self.stored = contents


def _may_hold_stray_bytes(path: Path) -> bool:
    """`git commit -v` appends a diff, in whatever encodings the changed files have."""
    return kind_of(path) == "commit"


def _check_writable(target: Path) -> None:
    if not target.exists():
        return
    mode = target.stat().st_mode
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, _not_a_file(mode))
    # Renaming over a read-only file would succeed, so ask first.
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "the file is read-only")


def _not_a_file(mode: int) -> str:
    return "a folder, not a file" if stat.S_ISDIR(mode) else "not a regular file"
