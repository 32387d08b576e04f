"""Recovery copies as they are stored: where they lie, what they are of, and who owns them.

`FILE-ID.txt` holds the text, where FILE is a hash of the file's path. `FILE-ID.json` names that
path; version 0.1.0 wrote none. An editor holds `FILE-ID.lock` while it runs. The system drops the
lock when the process ends in any way, so a copy with no lock on it is one that was left behind.
"""

import hashlib
import json
import os
import re
import stat
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from swiftype.editing.files.mounts import is_in_memory
from swiftype.support.locks import open_locked
from swiftype.support.paths import recovery_folder
from swiftype.support.privacy import create_private, is_private
from swiftype.support.whole_files import temporary_files, write_whole

_SHARED_MEMORY = Path("/dev/shm")
_STEM = re.compile(r"\.?([0-9a-f]+-[0-9a-f]+)\.")  # FILE-ID. A draft's name starts with a dot.


@dataclass(frozen=True)
class RecoveryCopy:
    location: Path
    written: float
    size: int
    # The file that the text is of. None if it had none, or if that was not recorded.
    origin: Path | None = None
    # It was made for a write in place, so the file may be half old and half new.
    is_of_a_save: bool = False
    has_label: bool = False

    @property
    def id(self) -> str:
        return self.location.stem.partition("-")[2]

    @property
    def name(self) -> str:
        if self.origin:
            return str(self.origin)
        return "untitled" if self.is_of(None) else "unknown file"

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.written))

    @property
    def is_in_memory(self) -> bool:
        return self.location.parent != recovery_folder()

    @property
    def is_in_use(self) -> bool:
        return is_locked(self.location)

    def is_of(self, path: Path | None) -> bool:
        return self.location.name.startswith(f"{_hash_of(path)}-")

    def is_private_in(self, path: Path | None) -> bool:
        """With no label it may be of any file or of piped input, unless it is of `path` itself."""
        is_known = self.has_label or (path is not None and self.is_of(path))
        return self.is_in_memory or not is_known or is_private(self.origin)

    def erase(self) -> None:
        remove_copy(self.location)


def all_copies(*, on_disk: bool = True) -> list[RecoveryCopy]:
    """The newest first."""
    found = []
    for location in locations(on_disk=on_disk):
        with suppress(OSError):  # Its editor may have removed it just now.
            status, label = location.stat(), _label_of(location)
            found.append(RecoveryCopy(location, status.st_mtime, status.st_size, *label))
    return sorted(found, key=lambda copy: copy.written, reverse=True)


def locations(*, on_disk: bool = True) -> set[Path]:
    """Also of copies of which a kill left only a lock, a label or a temporary file."""
    folders = [recovery_folder()] * on_disk + [_memory_folder()] * _is_ours(_memory_folder())
    found = set()
    for folder in folders:
        with suppress(OSError):
            stems = (_STEM.match(path.name) for path in folder.iterdir())
            found |= {folder / f"{stem[1]}.txt" for stem in stems if stem}
    return found


def has_memory_storage() -> bool:
    return is_in_memory(_SHARED_MEMORY) and os.access(_SHARED_MEMORY, os.W_OK)


def new_location(path: Path | None, *, in_memory: bool) -> Path:
    folder = _memory_folder() if in_memory else recovery_folder()
    return folder / f"{_hash_of(path)}-{os.urandom(4).hex()}.txt"


def write_label(location: Path, origin: Path | None, is_of_a_save: bool) -> None:
    label = {"path": origin and os.path.realpath(origin), "saving": is_of_a_save}
    write_whole(location.with_suffix(".json"), json.dumps(label).encode(), mode=0o600)


def remove_copy(location: Path) -> None:
    for path in (location, location.with_suffix(".json"), location.with_suffix(".lock")):
        for each in (path, *temporary_files(path)):
            each.unlink(missing_ok=True)
    if location.parent == _memory_folder():
        with suppress(OSError):  # It has other copies.
            location.parent.rmdir()


def erase_all_copies() -> int:
    """Erase every copy that no running editor owns, and give their number."""
    left_behind = [each for each in locations() if not is_locked(each)]
    count = sum(location.exists() for location in left_behind)
    for location in left_behind:
        remove_copy(location)
    return count


def take_lock(location: Path, *, wait: bool = True) -> IO[bytes]:
    """An owner can wait: others hold its lock only for as long as a look takes."""
    path = create_private(location.with_suffix(".lock"))
    # Anyone could have made a folder of this name in shared memory.
    if location.parent == _memory_folder() and not _is_ours(location.parent):
        raise PermissionError(0, f"{location.parent} is not yours alone")
    return open_locked(path, "r+b", wait=wait)


def is_locked(location: Path) -> bool:
    try:
        open_locked(location.with_suffix(".lock"), "rb").close()
    except (BlockingIOError, PermissionError):
        return True
    except OSError:
        pass
    return False


def _label_of(location: Path) -> tuple[Path | None, bool, bool]:
    try:
        label = json.loads(location.with_suffix(".json").read_bytes())
        return Path(label["path"]) if label["path"] else None, bool(label["saving"]), True
    except (OSError, ValueError, LookupError, TypeError):
        return None, False, False


def _hash_of(path: Path | None) -> str:
    """Texts with no file share one, so any of them is offered at the next such start."""
    return hashlib.sha256(os.fsencode(os.path.realpath(path)) if path else b"").hexdigest()[:16]


def _memory_folder() -> Path:
    """One for each user and recovery folder."""
    user = 0 if sys.platform == "win32" else os.getuid()
    return _SHARED_MEMORY / f"swiftype-{user}-{_hash_of(recovery_folder())}"


def _is_ours(folder: Path) -> bool:
    if sys.platform != "win32":
        with suppress(OSError):
            status = folder.lstat()
            is_closed = stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077
            return is_closed and status.st_uid == os.getuid()
    return False
