"""Private folders for a job's work files. Those of a killed job are removed by the next one."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from swiftype.support.locks import open_locked

_PREFIX = ".swiftype-"
_LOCK = "swiftype-work.lock"  # Locked for as long as the job lives, however it ends.


@contextmanager
def work_folder(parent: Path | None) -> Iterator[Path]:
    """A hidden folder in `parent`, or in the temporary folder."""
    with (
        TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        ExitStack() as held,
    ):
        folder = Path(name)
        # The lock gets its name once it is held, so that no other job finds it free.
        lock = folder / (_LOCK if sys.platform == "win32" else "locking")
        with suppress(OSError):  # Where locks do not work, no other job removes the folder.
            held.enter_context(open_locked(lock, "wb"))
            lock.rename(folder / _LOCK)
        held.callback(_empty, folder)
        _remove_abandoned(folder)
        yield folder


def _remove_abandoned(own: Path) -> None:
    for folder in own.parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if folder == own or folder.is_symlink() or folder.stat().st_uid != own.stat().st_uid:
                continue
            if sys.platform == "win32":
                (folder / _LOCK).unlink()  # An open file cannot be removed there.
            else:
                open_locked(folder / _LOCK, "r+b").close()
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
