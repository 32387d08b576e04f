"""Files that hold secrets, which are edited privately without being told."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from swiftype.model.secret_files import SECRET_NAME

_IN_MEMORY = ("/dev/shm", "/run/shm")
# Where there is no /dev/shm, pass and gopass make a temporary folder with their own name.
_PASSWORD_FOLDER = re.compile(r"pass\.\w{8,}|gopass-.+")
_SECRET_KEEPERS = {"pass", "gopass", "sops", "sudoedit", "ansible-vault"}


def holds_secrets(path: Path | None, generations: int = 1) -> bool:
    """`generations` says how far up the chain of parent processes a password manager counts."""
    if not _SECRET_KEEPERS.isdisjoint(islice(_ancestor_programs(), generations)):
        return True
    if path is None:
        return False
    real = Path(os.path.realpath(path))
    return bool(
        SECRET_NAME.fullmatch(path.name)
        or SECRET_NAME.fullmatch(real.name)
        or _PASSWORD_FOLDER.fullmatch(real.parent.name)
        or any(real.is_relative_to(folder) for folder in _IN_MEMORY)
    )


def _ancestor_programs() -> Iterator[str]:
    process = os.getppid()
    with suppress(OSError):  # Only Linux has these files.
        while process:
            status = Path(f"/proc/{process}/stat").read_text(errors="replace")
            name, _, fields = status.partition("(")[2].rpartition(")")
            # `sudo -e` is sudoedit. Unlike `sudo swiftype`, it sets no SUDO_COMMAND for the editor.
            yield "sudoedit" if name == "sudo" and "SUDO_COMMAND" not in os.environ else name
            process = int(fields.split()[1])
