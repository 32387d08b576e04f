"""The system's clipboard, through pyperclip in a process of its own.

Tools such as xclip stay running to hold the text. Started from the editor, they would write their
errors over it, hold its output pipe open, and die with its terminal.
"""

import os
import subprocess
import sys
import time

_TIMEOUT_SECONDS = 5.0
_POLLS, _POLL_SECONDS = 10, 0.03
# Qt's clipboard ends with the process, and Klipper takes the text as an argument that all can see.
_UNFIT = ("copy_qt", "copy_klipper")


def set_clipboard(text: str) -> bool:
    """Whether the clipboard is known to hold the text. This may take seconds."""
    if os.environ.get("SSH_CONNECTION") and not os.environ.get("DISPLAY"):
        return False  # This machine's clipboard is not the one in front of the user.
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def _copy_and_check(text: str) -> bool:
    import pyperclip

    copy, paste = pyperclip.determine_clipboard()
    if not copy or copy.__name__ in _UNFIT:
        return False
    copy(text)
    # pyperclip ignores a tool's failure, and the tool may take the clipboard after it returns.
    for _ in range(_POLLS):
        if paste().splitlines() == text.splitlines():
            return True
        time.sleep(_POLL_SECONDS)
    return False


if __name__ == "__main__":
    sys.exit(not _copy_and_check(sys.stdin.buffer.read().decode()))
