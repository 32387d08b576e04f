"""What is made from text is no more readable than the files that the text came from."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Readers(NamedTuple):
    """Who, besides their owner, can read all of some files."""

    is_everyone: bool = True
    group: int | None = None

    def limit(self, file: Path) -> None:
        """Take away the access of all others."""
        if self.is_everyone:
            return
        status = file.stat()
        # With an ACL the group's bits stand for every user that it names.
        keeps_group = status.st_gid == self.group and not _has_acl(file)
        with suppress(PermissionError):  # FAT and some network drives have no modes.
            file.chmod(status.st_mode & (0o770 if keeps_group else 0o700))


def readers_of(sources: Iterable[Path], output: Path) -> Readers:
    """A folder that holds `output` too guards both alike, so it does not count."""
    files = {Path(os.path.realpath(source)) for source in set(sources)}
    if not all(file.is_file() for file in files):  # What comes down a pipe may be anything.
        return Readers(is_everyone=False)
    folders = {folder for file in files for folder in file.parents}
    folders -= set(Path(os.path.realpath(output)).parents)
    limits = {_readers(file, stat.S_IRGRP, stat.S_IROTH) for file in files}
    limits |= {_readers(folder, stat.S_IXGRP, stat.S_IXOTH) for folder in folders}
    limits.discard(Readers())
    return Readers(is_everyone=False) if len(limits) > 1 else next(iter(limits), Readers())


def _readers(path: Path, group_bit: int, others_bit: int) -> Readers:
    status = path.stat()
    if not status.st_mode & group_bit or _has_acl(path):
        return Readers(is_everyone=False)
    return Readers() if status.st_mode & others_bit else Readers(False, status.st_gid)


def _has_acl(path: Path) -> bool:
    with suppress(OSError):
        return hasattr(os, "listxattr") and "system.posix_acl_access" in os.listxattr(path)
    return False
