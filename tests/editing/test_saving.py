"""A save keeps the file what it was, and a kill or a full disk in the middle loses nothing."""

import errno
import itertools
import os
import shutil
import signal
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from swiftype.editing.files import copies, saving, text_file
from swiftype.editing.files.copies import all_copies, erase_all_copies, has_memory_storage
from swiftype.support import whole_files
from swiftype.tui.commands.open_recover import offer_recovery

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files")
needs_memory = pytest.mark.skipif(not has_memory_storage(), reason="needs /dev/shm")
FILE, LINK = Path("a.txt"), Path("b.txt")
# Puts "new" before the text and saves. It is killed at its Nth sync, if it gets that far.
SAVE = """
import os, signal, sys
from pathlib import Path
from swiftype.editing.files.draft import Draft

syncs, sync = [], os.fsync
def fatal_sync(descriptor):
    syncs.append(sync(descriptor))
    if len(syncs) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
os.fsync = fatal_sync
draft = Draft.open(Path(sys.argv[1]))
draft.document.replace(*draft.document.selection, "new", "typed")
draft.save(draft.file)
draft.close(keep_unsaved=False)
"""


@pytest.fixture(autouse=True)
def nothing_stays_in_memory(home):
    yield
    erase_all_copies()


def save(path, *, under=(), killed_at=0):
    command = [*under, sys.executable, "-P", "-c", SAVE, str(path), str(killed_at)]
    return subprocess.run(command, timeout=60, check=False).returncode


def available(*command):
    if not shutil.which(command[0]) or subprocess.call([*command, "true"]):
        pytest.skip(f"{command[0]} is not available")
    return command


def without_privileges():
    return available("setpriv", "--bounding-set=-all", "--inh-caps=-all") if not os.getuid() else ()


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip(f"this file system has no {name}")


def acl(reader):
    """u::rw, u:READER:r, g::r, m::r, o::-, as Linux stores it."""
    entries = [(1, 6, -1), (2, 4, reader), (4, 4, -1), (16, 4, -1), (32, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def access(path):
    status = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return status.st_uid, status.st_gid, status.st_mode, attributes


def files_with(text):
    return {path for path in Path().rglob("*") if path.is_file() and text in path.read_bytes()}


@pytest.mark.parametrize(("keys", "result"), [("x", "xold"), ("<delete>", "ld")])
def test_both_hard_links_get_the_new_text(desk, keys, result):
    FILE.write_text("old")
    LINK.hardlink_to(FILE)
    desk(path=FILE).keys(f"{keys}<ctrl+s>").editor.close()
    assert (FILE.read_text(), LINK.read_text(), all_copies()) == (result, result, [])


def test_save_as_keeps_the_links_of_what_it_overwrites(desk):
    FILE.write_text("old")
    LINK.hardlink_to(FILE)
    desk(path="c.txt").keys("x<f12>a.txt⏎y").editor.close()
    assert (LINK.read_text(), all_copies()) == ("x", [])


@pytest.mark.parametrize("has_own_acl", [False, True])
def test_access_is_kept_in_a_folder_with_a_default_acl(desk, has_own_acl):
    FILE.write_text("old")
    FILE.chmod(0o640)
    set_attribute(FILE, "user.tag", b"red")
    if has_own_acl:
        set_attribute(FILE, "system.posix_acl_access", acl(4001))
    set_attribute(".", "system.posix_acl_default", acl(4002))
    before, inode = access(FILE), FILE.stat().st_ino
    desk(path=FILE).keys("x<ctrl+s>")
    assert (FILE.read_text(), access(FILE)) == ("xold", before)
    assert FILE.stat().st_ino != inode


@pytest.mark.skipif(os.name != "posix" or os.getuid() != 0, reason="only root gives files away")
@pytest.mark.parametrize("may_set_owner", [True, False])
def test_another_users_file_stays_theirs(may_set_owner):
    FILE.write_text("old")
    FILE.chmod(0o666)
    os.chown(FILE, 4001, 4002)
    before = access(FILE)
    assert save(FILE, under=() if may_set_owner else without_privileges()) == 0
    assert (FILE.read_text(), access(FILE)) == ("newold", before)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.txt", ".env"])
def test_a_writable_file_in_a_read_only_folder(name):
    file = Path("shut", name)
    file.parent.mkdir()
    file.write_text("old")
    file.parent.chmod(0o555)
    assert save(file, under=without_privileges()) == 0
    assert (file.read_text(), all_copies()) == ("newold", [])


@pytest.mark.slow
@pytest.mark.parametrize("edited", ["a b.txt", "c d.txt"])
def test_either_end_of_a_bind_mount(edited):
    Path("a b.txt").write_text("old")
    Path("c d.txt").touch()
    script = 'mount --bind "a b.txt" "c d.txt" && "$@" && cat "a b.txt" "c d.txt" > both'
    assert save(edited, under=[*available("unshare", "-rm"), "sh", "-c", script, "sh"]) == 0
    assert Path("both").read_text() == "newold" * 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.txt", pytest.param("passwords.txt", marks=needs_memory)])
def test_a_kill_at_any_step_of_a_write_in_place_loses_nothing(desk, name):
    file, old = Path(name), "ééé"
    file.touch()
    LINK.hardlink_to(file)
    was_torn = False
    for step in itertools.count(1):
        file.write_bytes(old.encode())
        if (status := save(file, killed_at=step)) == 0:
            break
        assert status == -signal.SIGKILL
        if name != "a.txt":
            assert files_with("é".encode()) == {file, LINK}
        if file.read_bytes() not in (old.encode(), f"new{old}".encode()):
            was_torn = True
            at = desk(path=file)
            offer_recovery(at.editor)
            assert "cut short" in at.editor.prompt.text
            at.keys("y<ctrl+s>").editor.close()
            assert (LINK.read_bytes(), all_copies()) == (f"new{old}".encode(), [])
        erase_all_copies()
    assert was_torn


def test_a_kill_leaves_no_copy_beside_a_private_file():
    file = Path(".env")
    file.write_text("hunter2")
    assert save(file, killed_at=1) == -signal.SIGKILL
    assert (files_with(b"hunter2"), file.read_text()) == ({file}, "hunter2")


def test_a_save_removes_what_a_killed_one_left(desk):
    left, other = Path(".a[1].txt.0123abcd.tmp"), Path(".a[1].txt.mine.tmp")
    left.touch()
    other.touch()
    desk(path="a[1].txt").keys("x<ctrl+s>")
    assert (left.exists(), other.exists()) == (False, True)


def test_a_full_disk_leaves_a_linked_file_whole():
    Path("disk").mkdir()
    script = """mount -t tmpfs -o size=64k none disk && cd disk &&
        yes | head -c 65535 | tee ../before > a && ln a b && ! "$@" 2> ../errors && cp b ../after"""
    assert save("a", under=[*available("unshare", "-rm"), "sh", "-c", script, "sh"]) == 0
    assert "No space left" in Path("errors").read_text()
    assert Path("after").read_bytes() == Path("before").read_bytes()


def test_the_old_text_is_put_back_when_a_write_in_place_fails_late(desk, monkeypatch):
    write, calls = saving._write_at, itertools.count(1)

    def failing(*arguments):
        write(*arguments)
        if next(calls) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    FILE.write_text("old")
    LINK.hardlink_to(FILE)
    monkeypatch.setattr(saving, "_write_at", failing)
    assert "No space left" in desk(path=FILE).keys("x<ctrl+s>").editor.notice.text
    assert FILE.read_text() == "old"


@needs_memory
def test_a_write_in_place_needs_no_recovery_folder(desk, home):
    (home / "recovery").touch()
    FILE.write_text("old")
    LINK.hardlink_to(FILE)
    desk(path=FILE).keys("x<ctrl+s>")
    assert (LINK.read_text(), all_copies()) == ("xold", [])


@pytest.mark.parametrize(("name", "mode"), [("a.txt", 0o644), ("secrets.yaml", 0o600)])
def test_a_new_private_file_is_for_its_owner_alone(desk, usual_umask, name, mode):
    desk(path=name).keys("x<ctrl+s>")
    assert Path(name).stat().st_mode & 0o777 == mode


@pytest.mark.slow
def test_a_paste_of_17_megabytes_is_saved_and_opens_again(desk):
    at = desk(path=FILE, private=True)
    at.editor.paste(text := ("1" * 9999 + "\n") * 1700)
    at.keys("<ctrl+s>")
    assert desk(path=FILE, private=True).editor.document.text == text


@pytest.mark.parametrize(
    ("pasted", "reason"), [("a" * 99, "too large"), ("\0" * 20, "binary"), ("\udce9", "not UTF-8")]
)
def test_what_would_not_open_again_is_not_saved(desk, monkeypatch, pasted, reason):
    monkeypatch.setattr(text_file, "MOST_BYTES", 100)
    FILE.write_text("old")
    at = desk(path=FILE)
    at.editor.paste(pasted)
    assert reason in at.keys("<ctrl+s>").editor.notice.text
    assert (FILE.read_text(), at.editor.draft.is_modified) == ("old", True)


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize(("old", "new"), [(0o600, 0o600), (0o640, 0o600), (0o444, 0o644)])
@pytest.mark.parametrize("by_way_of_a_copy", [False, True])
def test_save_as_gives_no_one_new_access(desk, usual_umask, old, new, by_way_of_a_copy):
    FILE.write_text("old")
    FILE.chmod(old)
    at = desk(path=FILE).keys("x")
    if by_way_of_a_copy:
        at = desk(path="c.txt").keys("<alt+r>⏎y")
    FILE.unlink()
    at.keys("<f12>b.txt⏎")
    assert (LINK.read_text(), LINK.stat().st_mode & 0o777) == ("xold", new)


def test_with_no_copy_in_memory_a_private_file_is_replaced_by_a_rename(desk, monkeypatch):
    def look(source, descriptor):
        drafts = whole_files.temporary_files(file)
        seen.extend((draft.read_text(), draft.stat().st_mode & 0o777) for draft in drafts)
        return copy_access(source, descriptor)

    file, seen, copy_access = Path(".env"), [], whole_files.copy_access
    file.write_text("old")
    file.chmod(0o640)
    before, inode = access(file), file.stat().st_ino
    monkeypatch.setattr(copies, "_SHARED_MEMORY", Path("absent"))
    monkeypatch.setattr(whole_files, "_open_unnamed", lambda folder, mode: None)
    monkeypatch.setattr(whole_files, "copy_access", look)
    desk(path=file).keys("x<ctrl+s>")
    assert (seen, files_with(b"xold"), access(file)) == ([("xold", 0o600)], {file}, before)
    assert file.stat().st_ino != inode
