"""Files that hold secrets, which are edited privately without being told."""

import os
import re
from contextlib import suppress
from pathlib import Path

_SECRET_NAME = re.compile(
    r"\.env(\..+|rc)?|.+\.(env|key|pem)|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|\.(netrc|pgpass)"
)
_IN_MEMORY = ("/dev/shm", "/run/shm")
# Where there is no /dev/shm, pass and gopass make a temporary folder with their own name.
_PASSWORD_FOLDER = re.compile(r"pass\.\w{8,}|gopass-.+")
_SECRET_KEEPERS = {"pass", "gopass", "sops", "sudoedit", "ansible-vault"}


def holds_secrets(path: Path | None) -> bool:
    if _parent_program() in _SECRET_KEEPERS:
        return True
    if path is None:
        return False
    real = Path(os.path.realpath(path))
    return bool(
        _SECRET_NAME.fullmatch(path.name)
        or _SECRET_NAME.fullmatch(real.name)
        or _PASSWORD_FOLDER.fullmatch(real.parent.name)
        or any(real.is_relative_to(folder) for folder in _IN_MEMORY)
    )


def _parent_program() -> str:
    with suppress(OSError):  # Only Linux has this file.
        name = Path(f"/proc/{os.getppid()}/comm").read_text(errors="replace").strip()
        # `sudo -e` is sudoedit. Unlike `sudo swiftype`, it sets no SUDO_COMMAND for the editor.
        return "sudoedit" if name == "sudo" and "SUDO_COMMAND" not in os.environ else name
    return ""
