"""Giving a file new contents while it stays what it was: its links, its access, its place."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from swiftype.editing.files.copies import has_memory_storage
from swiftype.editing.files.mounts import is_bind_mounted
from swiftype.support.privacy import create_private
from swiftype.support.whole_files import NotReplaceableError, temporary_files, write_whole

# The folder takes no new file, or the name cannot be renamed over.
_NO_RENAME = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV, errno.ENOTSUP)


class PartlyWrittenError(OSError):
    """A write in place failed, and the old contents could not be put back."""


def write_file(
    target: Path, data: bytes, *, new_mode: int, is_private: bool, back_up: Callable[[], None]
) -> None:
    """By a rename where that changes nothing else. Otherwise in place, after `back_up`."""
    if not target.exists():
        _create(target, data, new_mode, is_private)
    elif not _replace(target, data, is_private):
        back_up()
        _overwrite(target, data)
    with suppress(OSError):
        for leftover in temporary_files(target):
            leftover.unlink()


def _create(target: Path, data: bytes, mode: int, is_private: bool) -> None:
    if not is_private:
        write_whole(target, data, mode=mode)
        return
    # With no old text to protect, it needs no temporary file.
    target.parent.stat()  # A mistyped folder is an error, as for any other file.
    create_private(target)
    try:
        _overwrite(target, data)
    except OSError:
        target.unlink()
        raise


def _replace(target: Path, data: bytes, is_private: bool) -> bool:
    if target.stat().st_nlink > 1 or is_bind_mounted(target):
        return False
    # With no copy to stand behind a write in place, a named temporary file is the lesser risk.
    has_no_copy = is_private and not has_memory_storage()
    if not (sys.platform == "linux" or (sys.platform == "darwin" and has_no_copy)):
        return False
    must_be_unnamed = is_private and not has_no_copy
    try:
        write_whole(target, data, mode=0o600, like=target, must_be_unnamed=must_be_unnamed)
    except OSError as error:
        if isinstance(error, NotReplaceableError) or error.errno in _NO_RENAME:
            return False
        raise
    return True


def _overwrite(target: Path, data: bytes) -> None:
    with FileIO(target, "r+") as file:
        old = file.readall()
        try:
            # The new end goes first, so that a full disk shows before any old byte is touched.
            _write_at(file, len(old), data[len(old) :])
            _write_at(file, 0, data[: len(old)])
            file.truncate(len(data))
            os.fsync(file.fileno())
        except OSError as error:
            if not _put_back(file, old):
                raise PartlyWrittenError(error.errno, error.strerror) from error
            raise


def _put_back(file: FileIO, old: bytes) -> bool:
    with suppress(OSError):
        file.truncate(len(old))
        _write_at(file, 0, old)
    with suppress(OSError):
        file.seek(0)
        return file.readall() == old
    return False


def _write_at(file: FileIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
    os.fsync(file.fileno())
