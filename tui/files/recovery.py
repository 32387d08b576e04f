"""Copies of unsaved text, for when the editor is killed or the terminal closes.

Each editor writes its own copy, and holds a lock beside it while it runs. The system drops the lock
when the process ends in any way, so a copy with no lock on it is one that was left behind.
"""

import hashlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from swiftype.model.locations import recovery_folder
from swiftype.tui.files.text_file import to_bytes, write_atomically
from swiftype.tui.text.buffer import Fragment

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class Recovery:
    def __init__(self, path: Path | None) -> None:
        self._failure: OSError | None = None
        self._failure_was_told = False
        # Texts with no file share one name, so any of them is offered at the next such start.
        identity = os.fsencode(os.path.realpath(path)) if path else b""
        self._prefix = hashlib.sha256(identity).hexdigest()[:16]
        self._copy = recovery_folder() / f"{self._prefix}-{os.urandom(4).hex()}.txt"
        self._lock: BinaryIO | None = None
        # One thread: typing never waits for the disk, and writes keep their order.
        self._writer = ThreadPoolExecutor(max_workers=1)

    def left_behind(self) -> Path | None:
        """The newest copy of this file that no running editor owns."""
        with suppress(OSError):
            copies = self._copy.parent.glob(f"{self._prefix}-*.txt")
            abandoned = [copy for copy in copies if not _is_owned(copy)]
            return max(abandoned, key=lambda copy: copy.stat().st_mtime_ns, default=None)
        return None

    def new_failure(self) -> OSError | None:
        """Why a copy could not be written. It is told once."""
        if self._failure_was_told or self._failure is None:
            return None
        self._failure_was_told = True
        return self._failure

    def keep(self, text: Fragment, *, in_place_of: Path | None = None) -> None:
        self._writer.submit(self._write, text, in_place_of)

    def discard(self) -> None:
        self._writer.submit(self._remove)

    def close(self) -> None:
        """Finish writing. A copy that was not discarded stays for the next start."""
        self._writer.shutdown()
        self._unlock()

    def _write(self, text: Fragment, in_place_of: Path | None) -> None:
        try:
            if self._lock is None:
                self._copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = _take_lock(self._copy)
            write_atomically(self._copy, to_bytes(text.exact()), mode=0o600)
        except OSError as error:
            self._failure = error
            return
        if in_place_of:
            remove_copy(in_place_of)

    def _remove(self) -> None:
        self._unlock()
        remove_copy(self._copy)

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None


def erase_all_copies() -> int:
    """Erase every copy that no running editor owns, and give their number."""
    folder = recovery_folder()
    # A kill can leave a lock or a temporary file with no copy.
    stems = {path.name.lstrip(".").partition(".")[0] for path in folder.glob("*-*.*")}
    copies = [copy for stem in stems if not _is_owned(copy := folder / f"{stem}.txt")]
    count = sum(copy.exists() for copy in copies)
    for copy in copies:
        remove_copy(copy)
    return count


def remove_copy(copy: Path) -> None:
    # A kill in the middle of a write leaves a temporary file too.
    for path in (copy, copy.with_suffix(".lock"), *copy.parent.glob(f".{copy.name}.*.tmp")):
        with suppress(OSError):
            path.unlink()


def _take_lock(copy: Path) -> BinaryIO:
    descriptor = os.open(copy.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
    lock = os.fdopen(descriptor, "r+b")
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        lock.close()
        raise
    return lock


def _is_owned(copy: Path) -> bool:
    try:
        _take_lock(copy).close()
    except OSError:
        return True
    return False
