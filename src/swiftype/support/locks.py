"""File locks between processes. The system drops one when its process ends in any way."""

import sys
from pathlib import Path
from typing import IO, Literal

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def open_locked(path: Path, mode: Literal["rb", "r+b", "wb"], *, wait: bool = False) -> IO[bytes]:
    """It is locked until it is closed, and readers share the lock. Raises OSError if it is held."""
    file = path.open(mode)
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            kind = fcntl.LOCK_SH if mode == "rb" else fcntl.LOCK_EX
            fcntl.flock(file, kind if wait else kind | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file
