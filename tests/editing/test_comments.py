"""Whatever starts a comment in a commit message, wrapping leaves comments alone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

LONG = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
FILLED = LONG.replace(" fourteen", "\nfourteen")
MESSAGE = Path("COMMIT_EDITMSG")
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.fixture(autouse=True)
def stock_git(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


def configure(setting, value):
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "config", setting, value], check=True)


@pytest.mark.parametrize(
    ("name", "comments"),
    [
        ("COMMIT_EDITMSG", "; Please enter\n; the message\n;\n"),
        ("MERGE_MSG", "// Please enter\n//\tnew file: a\n"),
        ("COMMIT_EDITMSG", f"% Please\n% {'-' * 24} >8 {'-' * 24}\n+a\n+b\n"),
        ("hg-editor-x.commit.hg.txt", "HG: Enter\nHG: branch\n"),
        ("editor-x.jjdescription", "JJ: This commit\nJJ: contains\n"),
    ],
)
def test_reflow_goes_by_the_comments_that_the_file_came_with(desk, name, comments):
    Path(name).write_text(f"Subject\n\n{LONG}\n{comments}")
    at = desk(path=name).keys("<ctrl+a><ctrl+e>")
    assert at.editor.document.text == f"Subject\n\n{FILLED}\n{comments}"


def test_a_last_list_item_is_no_comment(desk):
    MESSAGE.write_text("Subject\n\n- a\n  b\n- c\n")
    at = desk(path=MESSAGE).keys("<ctrl+a><ctrl+e>")
    assert at.editor.document.text == "Subject\n\n- a b\n- c\n"


@needs_git
@pytest.mark.parametrize(
    ("setting", "mark"), [("core.commentChar", ";"), ("core.commentString", "REM")]
)
def test_typing_goes_by_gits_setting(desk, setting, mark):
    configure(setting, mark)
    at = desk(path=".git" / MESSAGE).keys(f"{mark} a⏎{LONG}⏎⏎{mark} {LONG}⏎{LONG}")
    assert at.text == f"{mark} a\n{LONG}\n\n{mark} {LONG}\n{FILLED}|"


@pytest.mark.parametrize("mark", [";", "//"])
def test_wrapping_never_starts_a_line_with_the_mark(desk, mark):
    MESSAGE.write_text(f"\n{mark} Please enter\n")
    full = LONG.removesuffix(" fourteen fifteen")
    at = desk(path=MESSAGE).keys(f"a⏎⏎{full} {mark}x y")
    assert f"{full} {mark}x\ny|" in at.text


@pytest.mark.slow
@needs_git
def test_as_the_editor_of_a_git_that_picks_the_mark(terminal):
    configure("core.commentChar", "auto")
    Path("start").write_text(f"#12 is fixed\n\n{LONG}\n")
    git = "git -c user.name=A -c user.email=a@example.com"
    script = f"{git} commit -q --allow-empty -e -F start && git log --format=%B > message"
    screen = terminal(script).wait_for("; Please").send("\x01\x05\x13\x11")
    assert screen.exit_status() == 0
    assert Path("message").read_text().strip() == f"#12 is fixed\n\n{FILLED}"


@pytest.mark.parametrize(
    "name",
    [
        ".git/rebase-merge/git-rebase-todo",
        ".git/addp-hunk-edit.diff",
        ".git/ADD_EDIT.patch",
        ".git/modules/a/config",
        ".config/git/ignore",
        ".gitignore",
        "hg-editor-x.histedit.hg.txt",
    ],
)
def test_files_of_one_record_a_line_are_never_wrapped(desk, name):
    text = "pick 1a2b3c4 One\npick 5d6e7f8 Two\n\n; Rebase\n; Commands:\n"
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    at = desk(path=name).keys(f"<ctrl+a><ctrl+e><ctrl+end>{LONG}")
    assert at.editor.document.text == text + LONG
