"""Who may read a file that swiftype writes.

What is made from text is no more readable than the files that the text came from. A file that
takes another's place gets exactly the other's access.
"""

import os
import stat
import sys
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


def copy_access(source: Path, descriptor: int) -> bool:
    """Owner, group, mode and extended attributes. The ACL is one of those. False if any is lost."""
    wanted = _owner_and_mode(source)
    # A refusal is judged by its result: FAT, for one, refuses what its files all have anyway.
    with suppress(OSError):
        os.chown(descriptor, *wanted[:2])
    if sys.platform == "darwin":
        are_attributes_kept = _copy_macos_attributes(source, descriptor)
        with suppress(OSError):
            os.fchmod(descriptor, wanted[2])
    elif sys.platform == "linux":
        attributes = _attributes(source)
        with suppress(OSError):
            inherited = _attributes(descriptor)
            for name in inherited.keys() - attributes.keys():
                os.removexattr(descriptor, name)
            for name, value in attributes.items() - inherited.items():
                os.setxattr(descriptor, name, value)
            os.fchmod(descriptor, wanted[2])
        are_attributes_kept = _attributes(descriptor) == attributes
    else:
        are_attributes_kept = False  # Python cannot read ACLs there.
    return are_attributes_kept and _owner_and_mode(descriptor) == wanted


def _copy_macos_attributes(source: Path, descriptor: int) -> bool:
    """False too if either file has an ACL or the old one has flags, which are not copied."""
    import ctypes

    acl_type_extended, copyfile_xattr = 0x100, 1 << 2  # From sys/acl.h and copyfile.h.
    libc = ctypes.CDLL(None)
    libc.acl_get_fd_np.restype = ctypes.c_void_p
    with source.open("rb") as old:
        for each in (old.fileno(), descriptor):
            if acl := libc.acl_get_fd_np(each, acl_type_extended):
                libc.acl_free(ctypes.c_void_p(acl))
                return False
        if getattr(source.stat(), "st_flags", 0):
            return False
        return bool(libc.fcopyfile(old.fileno(), descriptor, None, copyfile_xattr) == 0)


def _owner_and_mode(file: Path | int) -> tuple[int, int, int]:
    status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    return status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)


def _attributes(file: Path | int) -> dict[str, bytes]:
    try:
        names = os.listxattr(file)
    except OSError:  # The file system has none.
        return {}
    return {name: os.getxattr(file, name) for name in names}
