import errno
import os
import sys
from pathlib import Path

import pytest

from swiftype.editing.files.text_file import MOST_BYTES, FileError, TextFile
from swiftype.tui.commands.open_recover import offer_recovery

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and symlinks")
FILE = Path("a.txt")


@pytest.mark.parametrize(
    "rest",
    [
        "a\r\nb\r\n",
        "a\nb\r\nc\rd",
        "a\u2028b\x0cc\x0bd\x85",
        "\x1b[2J\x00x[/bold]\x9b",
        "\ufeff",
        "",
    ],
)
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_bytes_that_were_not_edited_do_not_change(desk, bom, rest):
    FILE.write_bytes(f"{bom}.{rest}".encode())
    desk(path=FILE).keys("x<ctrl+s>")
    assert FILE.read_bytes() == f"{bom}x.{rest}".encode()


@posix_only
def test_mode_and_symlink_are_kept(desk):
    FILE.write_text("a")
    FILE.chmod(0o640)
    os.utime(FILE, (0, 0))
    Path("link").symlink_to(FILE)
    desk(path="link").keys("x<ctrl+s>")
    assert Path("link").is_symlink()
    assert (FILE.read_text(), FILE.stat().st_mode & 0o777) == ("xa", 0o640)
    assert FILE.stat().st_mtime > 0


def test_saving_drops_the_automatic_space_and_typing_goes_on(desk):
    at = desk(path=FILE, phrases=False).keys("many than⇥<ctrl+s>")
    assert FILE.read_text() == "many thanks"
    assert not at.editor.draft.is_modified
    assert at.keys("⇥").text == "many thanks for |"


def test_a_file_changed_on_disk_is_not_overwritten_unasked(desk):
    FILE.write_text("old")
    at = desk(path=FILE).keys("x")
    FILE.write_text("new")
    assert "changed on disk" in at.keys("<ctrl+s>").editor.prompt.text
    at.keys("<escape><ctrl+q>y<escape>")
    assert (FILE.read_text(), at.editor.exit_status) == ("new", None)
    at.keys("<ctrl+s>y")
    assert FILE.read_text() == "xold"


def test_save_as_asks_before_overwriting_and_tab_completes(desk):
    Path("other.txt").write_text("other")
    at = desk().keys("text<ctrl+s>ot⇥⏎")
    assert "other.txt already exists" in at.editor.prompt.text
    at.keys("nnew.txt⏎!<ctrl+s>")
    assert (Path("other.txt").read_text(), Path("new.txt").read_text()) == ("other", "text!")


def test_a_full_disk_leaves_the_old_file_and_the_text(desk, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    FILE.write_text("old")
    at = desk(path=FILE)
    monkeypatch.setattr(os, "fsync", full)
    at.keys("x<ctrl+q>y")
    assert "No space left" in at.editor.notice.text
    assert (FILE.read_text(), at.text, at.editor.exit_status) == ("old", "x|old", None)
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "home"]


def test_a_read_only_file_is_not_replaced(desk):
    FILE.write_text("old")
    FILE.chmod(0o444)
    assert "read-only" in desk(path=FILE).keys("x<ctrl+s>").editor.notice.text
    assert FILE.read_text() == "old"


@pytest.mark.parametrize(
    ("keys", "status", "contents"),
    [
        ("<ctrl+q>", 0, "old"),
        ("x<ctrl+z><ctrl+q>", 0, "old"),
        ("x<ctrl+q>", None, "old"),
        ("x<ctrl+q><ctrl+q>", None, "old"),
        ("x<ctrl+q>n", 0, "old"),
        ("x<ctrl+q>Y", 0, "xold"),
        ("<ctrl+backslash>", 1, "old"),
        ("x<ctrl+backslash>", None, "old"),
        ("x<ctrl+backslash>y", 1, "old"),
    ],
)
def test_leaving(desk, keys, status, contents):
    FILE.write_text("old")
    assert desk(path=FILE).keys(keys).editor.exit_status == status
    assert FILE.read_text() == contents


def test_opening_another_file_asks_about_this_one(desk):
    Path("b.txt").write_text("second file")
    at = desk(path=FILE).keys("first<ctrl+o>b.txt⏎y")
    assert (FILE.read_text(), at.text, at.editor.index.words) == ("first", "|second file", 2)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"\x89PNG\r\n", "not UTF-8"), (bytes(100), "binary"), (None, "limit is 100 MB")],
)
def test_what_cannot_be_edited_is_refused_with_the_reason(data, reason):
    FILE.write_bytes(data or b"a" * (MOST_BYTES + 1))
    with pytest.raises(FileError, match=reason):
        TextFile.open(FILE)


def test_a_folder_is_refused():
    with pytest.raises(FileError, match="a folder"):
        TextFile.open(Path("home"))


def reopened(desk):
    at = desk(path=FILE)
    offer_recovery(at.editor)
    return at


def test_unsaved_text_is_offered_until_it_is_saved(desk, home):
    desk(path=FILE).keys("lost")
    assert reopened(desk).keys("dn").text == "|"
    assert reopened(desk).keys("y").text == "lost|"
    reopened(desk).keys("y<ctrl+s>")
    assert reopened(desk).editor.prompt is None
    assert FILE.read_text() == "lost"
    assert not list((home / "recovery").iterdir())


def test_recovery_warns_when_the_file_is_newer(desk, home):
    desk(path=FILE).keys("lost").editor.close()
    os.utime(next(home.glob("recovery/*.txt")), (1e9, 1e9))
    FILE.write_text("newer")
    assert "saved since" in reopened(desk).editor.prompt.text


def test_recovered_text_can_be_discarded(desk, home):
    desk(path=FILE).keys("lost")
    assert reopened(desk).keys("<delete>").text == "|"
    assert not list((home / "recovery").iterdir())


@pytest.mark.parametrize(("name", "private"), [("a.txt", True), (".env", False)])
def test_private_text_is_written_nowhere(desk, home, name, private):
    desk(path=name, private=private).keys("secret").editor.close()
    assert not list(home.iterdir())


def test_a_commit_opens_whatever_the_encoding_of_its_diff(desk):
    message, diff = Path("COMMIT_EDITMSG"), b"\n+caf\xe9 \xff"
    message.write_bytes(diff)
    at = desk(path=message).keys("Add<ctrl+end> tomor⇥<ctrl+c>")
    assert at.copied == "Add\n+caf\ufffd \ufffd tomorrow"
    at = desk(path=message)
    offer_recovery(at.editor)
    at.keys("y<ctrl+s>")
    assert message.read_bytes() == b"Add" + diff + b" tomorrow"
