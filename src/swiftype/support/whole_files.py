"""Files that appear whole or not at all: a draft is written, synced, and renamed over the target.

`replacing` is for a writer that needs a path, such as LMDB. `write_whole` is for bytes at hand.
"""

import glob
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from swiftype.support.access import copy_access

_NAME_LENGTH = 40  # Of the target's name in a draft's: 160 bytes at most, where 255 are allowed.


class NotReplaceableError(OSError):
    """A rename would change what the file is, or could leave a copy of it behind."""


@contextmanager
def replacing(target: Path, last_step: Callable[[Path], None] = lambda _: None) -> Iterator[Path]:
    """A draft to write, alone in a hidden folder. If all goes well, it becomes `target`.

    `last_step` gets the draft once that is on the disk, and can still raise to keep the old file.
    """
    from swiftype.support.work_folders import work_folder  # The editor's start does without it.

    with work_folder(target.parent) as folder:
        yield (draft := folder / "draft")
        _commit(draft.open("r+b"), draft, target, last_step)


def write_whole(
    target: Path, data: bytes, *, mode: int, like: Path | None = None, must_be_unnamed: bool = False
) -> None:
    """The new file has `mode`, or exactly the owner and access of `like`.

    Where the system allows, the draft has no name until it is whole, so that a kill leaves nothing.
    Elsewhere it has `mode` until then.
    """
    draft = target.with_name(f".{target.name[:_NAME_LENGTH]}.{os.urandom(4).hex()}.tmp")
    unnamed = _open_unnamed(target.parent, mode)
    if unnamed is None and must_be_unnamed:
        raise NotReplaceableError

    def give_name(name: Path) -> None:
        if unnamed is not None:
            # Only with a `dir_fd` does Python call linkat, which can follow this link.
            os.link(f"/proc/self/fd/{unnamed}", name, src_dir_fd=unnamed)

    with (
        open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))
        if unnamed is None
        else os.fdopen(unnamed, "wb")
    ) as stream:
        try:
            if like and unnamed is not None and not copy_access(like, unnamed):
                raise NotReplaceableError
            stream.write(data)
            stream.flush()
            if like and unnamed is None and not copy_access(like, stream.fileno()):
                raise NotReplaceableError
            _commit(stream, draft, target, give_name)
        finally:
            with suppress(OSError):
                draft.unlink()


def temporary_files(target: Path) -> list[Path]:
    """The drafts that killed calls of `write_whole` left beside `target`."""
    pattern = f".{glob.escape(target.name[:_NAME_LENGTH])}.{'[0-9a-f]' * 8}.tmp"
    return list(target.parent.glob(pattern))


def _commit(stream: BinaryIO, draft: Path, target: Path, last_step: Callable[[Path], None]) -> None:
    with stream:  # Windows cannot rename an open file.
        os.fsync(stream.fileno())
        last_step(draft)
    draft.replace(target)
    # So that the rename outlasts a power cut. Not every system can sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _open_unnamed(folder: Path, mode: int) -> int | None:
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # Not every file system has them.
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None
