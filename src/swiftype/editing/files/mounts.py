"""What Linux's mount table says about a path. Elsewhere the table is empty."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class _Mount(NamedTuple):
    root: str
    point: str
    file_system: str


def is_in_memory(mount_point: Path) -> bool:
    stacked = [mount for mount in _mounts() if mount.point == os.path.realpath(mount_point)]
    return bool(stacked) and stacked[-1].file_system in ("tmpfs", "ramfs")


def is_bind_mounted(file: Path) -> bool:
    """Whether it is either end of a bind mount."""
    for mount in _mounts():
        # By name first, since a look at every mount point could hang on a network drive.
        if mount.root.endswith(f"/{file.name}") or mount.point == str(file):
            with suppress(OSError):
                if file.samefile(mount.point):
                    return True
    return False


def _mounts() -> list[_Mount]:
    """By proc(5): fields 4 and 5, and the first after the dash that ends the optional ones."""
    try:
        table = Path("/proc/self/mountinfo").read_bytes()
    except OSError:
        return []
    rows = (line.split(b" ") for line in table.split(b"\n") if line)
    return [_Mount(*map(_unescaped, (*row[3:5], row[row.index(b"-", 6) + 1]))) for row in rows]


def _unescaped(field: bytes) -> str:
    """The kernel writes a space, and a few others, as a backslash and three octal digits."""
    return os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), field))
