"""What a file is for, told by the name that git, hg, jj or a mail program gives it."""

import re
from pathlib import Path
from typing import Literal

from swiftype.model.personal.writing import is_markdown

# In "records" each line means something to a program, so none may be broken or joined.
Kind = Literal["commit", "mail", "records", "text"]

_RECORDS_NAME = re.compile(
    r"git-rebase-todo(\.backup)?|REPLACE_EDITOBJ|.*\.(diff|patch)|hg-editor-.*\.histedit\..*"
    r"|\.git(config|ignore|attributes|modules|-blame-ignore-revs)|\.mailmap"
)
# Git's own settings and lists, whose names are too common to go by alone.
_RECORDS_PATH = re.compile(
    r"(.*\.git|.*/\.config/git)/(.+/)?"
    r"(config(\.worktree)?|ignore|exclude|attributes|sparse-checkout|todo)"
)
_COMMIT_NAME = re.compile(r"[A-Z_]+_(EDIT)?MSG|EDIT_DESCRIPTION|hg-editor-.*|.*\.jjdescription")
_MAIL_NAME = re.compile(
    r".*\.eml|(neo)?mutt-.*|\.(letter|article|followup)|(snd|pico)\.\d+|\.gitsendemail\.msg\..*"
)
_PROSE_SUFFIXES = ("", ".txt", ".text", ".rst", ".adoc", ".org", ".tex", ".typ")


def holds_prose(path: Path | None) -> bool:
    """As far as its name tells. Any other file may be a program or its settings."""
    if path is None or is_markdown(path):
        return True
    if (kind := kind_of(path)) != "text":
        return kind != "records"
    return path.suffix.lower() in _PROSE_SUFFIXES and not path.name.startswith(".")


def kind_of(path: Path | None) -> Kind:
    name, location = (path.name, path.absolute().as_posix()) if path else ("", "")
    if _RECORDS_NAME.fullmatch(name) or _RECORDS_PATH.fullmatch(location):
        return "records"
    if _COMMIT_NAME.fullmatch(name):
        return "commit"
    return "mail" if _MAIL_NAME.fullmatch(name) else "text"
