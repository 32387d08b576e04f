"""Private folders for a job's work files. Those of a killed job are removed by the next one."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

_PREFIX = ".swiftype-"
_LOCK = "swiftype-work.lock"  # Locked for as long as the job lives, however it ends.


@contextmanager
def work_folder(parent: Path | None) -> Iterator[Path]:
    """A hidden folder in `parent`, or in the temporary folder."""
    with TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        with _locked(folder):
            try:
                _remove_abandoned(folder)
                yield folder
            finally:
                _empty(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    # The lock gets its name once it is held, so that no other job finds it free.
    path = folder / (_LOCK if sys.platform == "win32" else "locking")
    with path.open("wb") as lock:
        with suppress(OSError):  # Where locks do not work, no other job removes the folder.
            _take(lock)
            path.rename(folder / _LOCK)
        yield


def _take(lock: IO[bytes]) -> None:
    """Raises OSError if it is held. On Windows, a file is held by being open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove_abandoned(own: Path) -> None:
    for folder in own.parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if folder == own or folder.is_symlink() or folder.stat().st_uid != own.stat().st_uid:
                continue
            if sys.platform == "win32":
                (folder / _LOCK).unlink()
            else:
                with (folder / _LOCK).open("r+b") as lock:
                    _take(lock)
            _empty(folder)
            shutil.rmtree(folder)


def _empty(folder: Path) -> None:
    """All but the lock, which marks what is left if this is cut short."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry)
            elif entry.name != _LOCK:
                Path(entry).unlink()
