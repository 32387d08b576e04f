"""What starts a comment line in a commit message."""

import re
from contextlib import suppress
from pathlib import Path

SCISSORS = "------------------------ >8 ------------------------"
_OTHER_TOOLS = {r"hg-editor-.*": "HG:", r".*\.jjdescription": "JJ:"}
# Punctuation, but no bullet, at the start of a line.
_MARK = re.compile(r"(?![-*+•]\s)[^\w\s]+(?=\s|$)")


def comment_marks(path: Path, lines: list[str]) -> tuple[str, ...]:
    """Git's setting, and what the file shows, which is the only way to know for `auto`."""
    for name, mark in _OTHER_TOOLS.items():
        if re.fullmatch(name, path.name):
            return (mark,)
    return tuple(filter(None, (_configured(path), _shown(lines)))) or ("#",)


def _configured(path: Path) -> str:
    import subprocess

    # They are two names of one setting, so the last wins. `git -c` reaches us in the environment.
    command = ["git", "config", "--null", "--get-regexp", r"^core\.comment(char|string)$"]
    with suppress(OSError, subprocess.SubprocessError):
        found = subprocess.run(
            command, cwd=path.parent, input=b"", capture_output=True, timeout=2, check=True
        )
        value = found.stdout.decode(errors="replace").rpartition("\n")[2].strip("\0 ")
        return "" if value.lower() == "auto" else value
    return ""


def _shown(lines: list[str]) -> str:
    """Git ends the message with its own comments, or with a scissors line and a diff."""
    if scissors := next((line for line in lines if line.endswith(SCISSORS)), None):
        return scissors.removesuffix(SCISSORS).strip()
    mark = _MARK.match(next((line for line in reversed(lines) if line.strip()), ""))
    return mark[0] if mark else ""
