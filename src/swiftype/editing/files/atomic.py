"""Putting a new file in an old one's place by a rename."""

import glob
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


class NotReplaceableError(OSError):
    """A rename would change what the file is, or could leave a copy of it behind."""


def write_atomically(
    target: Path, data: bytes, *, mode: int, like: Path | None = None, must_be_unnamed: bool = False
) -> None:
    """The new file has `mode`, or exactly the owner and access of `like`.

    Where the system allows, it has no name until it is whole, so that a kill leaves nothing.
    Elsewhere it has `mode` until then.
    """
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    unnamed = _open_unnamed(target.parent, mode)
    if unnamed is None and must_be_unnamed:
        raise NotReplaceableError
    with (
        open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode))
        if unnamed is None
        else os.fdopen(unnamed, "wb")
    ) as stream:
        try:
            if like and unnamed is not None:
                _copy_access(like, stream.fileno())
            stream.write(data)
            stream.flush()
            if like and unnamed is None:
                _copy_access(like, stream.fileno())
            os.fsync(stream.fileno())
            if unnamed is not None:
                # Only with a `dir_fd` does Python call linkat, which can follow this link.
                os.link(f"/proc/self/fd/{unnamed}", temporary, src_dir_fd=unnamed)
            stream.close()  # Windows cannot rename an open file.
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    _sync_folder(target.parent)


def temporary_files(target: Path) -> list[Path]:
    """What killed writes left beside `target`."""
    return list(target.parent.glob(f".{glob.escape(target.name[:40])}.{'[0-9a-f]' * 8}.tmp"))


def _open_unnamed(folder: Path, mode: int) -> int | None:
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # Not every file system has them.
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


def _copy_access(source: Path, descriptor: int) -> None:
    """Owner, group, mode and extended attributes. The ACL is one of those."""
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
    if not are_attributes_kept or _owner_and_mode(descriptor) != wanted:
        raise NotReplaceableError


def _copy_macos_attributes(source: Path, descriptor: int) -> bool:
    """False too if either file has an ACL or the old one has flags, which are not copied."""
    import ctypes

    acl_type_extended, copyfile_xattr = 0x100, 1 << 2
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


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
