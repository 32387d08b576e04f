"""What a file is for, told by the name that git, hg, jj or a mail program gives it."""

import re
from pathlib import Path
from typing import Literal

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


def kind_of(path: Path | None) -> Kind:
    name, location = (path.name, path.absolute().as_posix()) if path else ("", "")
    if _RECORDS_NAME.fullmatch(name) or _RECORDS_PATH.fullmatch(location):
        return "records"
    if _COMMIT_NAME.fullmatch(name):
        return "commit"
    return "mail" if _MAIL_NAME.fullmatch(name) else "text"
