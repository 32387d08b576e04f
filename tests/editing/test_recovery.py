"""Every recovery copy can be reached, and private text gets none."""

import hashlib
import json
import os
import signal
from pathlib import Path

import pytest
from command_line import modules_imported_by, swiftype

from swiftype.editing.files.copies import all_copies, erase_all_copies
from swiftype.editing.files.draft import Draft
from swiftype.editing.text.buffer import Fragment
from swiftype.model.personal.store import PersonalStore
from swiftype.tui.commands.open_recover import offer_recovery

SAVE, QUIT, RECOVER = "\x13", "\x11", "\x1br"
KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXk\n"


def written(path, text):
    """A draft whose copy is on the disk."""
    draft = Draft.open(Path(path))
    draft.document.replace(*draft.document.selection, Fragment.of(text), "typed")
    draft.recovery.keep_now(draft.document.buffer.whole(), is_of_a_save=True)
    return draft


def leave_behind(path, text):
    written(path, text).close(keep_unsaved=True)


def leave_as_0_1_0_did(home, path, text):
    prefix = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    (home / "recovery").mkdir(exist_ok=True)
    (home / "recovery" / f"{prefix}-0123abcd.txt").write_text(text)
    (home / "recovery" / f"{prefix}-0123abcd.lock").touch()


def texts():
    return sorted(copy.location.read_text() for copy in all_copies())


@pytest.mark.slow
def test_a_letter_is_reached_from_the_next_one(terminal, home):
    first = terminal("swiftype mutt-host-0-111").send("Dear Ann").wait_for("Dear Ann")
    first.hang_up()
    first.exit_status()
    second = terminal("swiftype mutt-host-0-222").wait_for("1 unsaved text can be recovered")
    second.send("yes").wait_for("yes").send(RECOVER).wait_for("mutt-host-0-111")
    assert second.send(f"\ry{SAVE}{QUIT}").exit_status() == 0
    assert Path("mutt-host-0-222").read_text() == "Dear Ann"
    assert not list((home / "recovery").iterdir())


def test_a_copy_opens_as_its_own_file(desk):
    leave_behind("a.txt", "lost")
    desk(path="b.txt").keys("kept<alt+r>⏎oy<ctrl+s>").editor.close()
    assert (Path("a.txt").read_text(), Path("b.txt").read_text(), texts()) == ("lost", "kept", [])


def test_a_copy_whose_folder_is_gone_opens_with_no_name(desk):
    leave_behind("gone/a.txt", "lost")
    desk(path="b.txt").keys("<alt+r>⏎o<ctrl+s>c.txt⏎").editor.close()
    assert (Path("c.txt").read_text(), texts()) == ("lost", [])


@pytest.mark.parametrize("keys", ["<ctrl+z>x<ctrl+s>", "<ctrl+q>n"])
def test_a_look_at_another_files_copy_does_not_lose_it(desk, keys):
    leave_behind("a.txt", "lost")
    desk(path="b.txt").keys(f"<alt+r>⏎y{keys}").editor.close()
    assert texts() == ["lost"]


def test_the_editor_erases_one_copy_or_all_after_asking(desk):
    for name in "abc":
        leave_behind(f"{name}.txt", name)
    at = desk(path="d.txt").keys("<alt+r>b.txt⏎<delete>n<escape>")
    assert texts() == ["a", "b", "c"]
    at.keys("<alt+r>b.txt⏎<delete>y")
    assert texts() == ["a", "c"]
    at.keys("<alt+r>erase⏎y")
    assert texts() == []


def test_private_reads_no_copies(desk):
    leave_behind("a.txt", "lost")
    at = desk(path="a.txt", private=True)
    offer_recovery(at.editor)
    assert (at.editor.prompt, at.editor.notice) == (None, None)
    assert at.keys("<alt+r>").editor.prompt is None


@pytest.mark.slow
def test_the_command_lists_shows_and_erases(home):
    leave_behind("mail/a\x1b.txt", "café\r\n\x1b[31m")
    leave_behind("b.txt", "other")
    listed = json.loads(swiftype("recovery", "list", "--json").stdout)
    letter = next(each for each in listed if each["path"] == os.path.realpath("mail/a\x1b.txt"))
    rows = swiftype("recovery").stdout
    assert letter["id"] in rows and "b.txt" in rows and "\x1b" not in rows
    shown = swiftype("recovery", "show", letter["id"], status=0, encoding=None)
    assert shown.stdout == "café\r\n\x1b[31m".encode()
    assert swiftype("recovery", "show", "b.txt").stdout == "other"
    assert swiftype("recovery", "erase", "a\x1b.txt", stdin="y\n").returncode == 0
    assert texts() == ["other"]
    assert swiftype("recovery", "erase", "--all", "--yes").stdout == "Erased 1 unsaved text.\n"
    assert not list((home / "recovery").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "answer", "status"),
    [("--all", "", 1), ("--all", "n\n", 1), ("--yes", "", 2), ("a.txt b.txt --yes", "", 1)],
)
def test_nothing_is_erased_by_mistake(arguments, answer, status):
    leave_behind("a.txt", "lost")
    assert swiftype("recovery", "erase", *arguments.split(), stdin=answer).returncode == status
    assert texts() == ["lost"]


def test_erasing_all_takes_what_a_kill_left_but_not_a_running_editors_copy(home):
    leave_behind("a.txt", "lost")
    (home / "recovery" / ".0123456789abcdef-0123abcd.txt.89abcdef.tmp").write_text("half")
    running = written("b.txt", "in use")
    assert swiftype("recovery", "erase", "b.txt", "--yes").returncode == 1
    assert (erase_all_copies(), texts()) == (1, ["in use"])
    running.close(keep_unsaved=False)
    assert not list((home / "recovery").iterdir())


def test_listing_imports_no_textual():
    imports = modules_imported_by("recovery")
    assert "swiftype.editing.files.copies" in imports
    assert "textual" not in imports


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.txt", "secrets.yaml"])
def test_a_copy_from_0_1_0_is_listed_and_offered_for_its_file(desk, home, name):
    leave_as_0_1_0_did(home, name, "lost")
    assert "unknown file" in swiftype("recovery").stdout
    assert swiftype("recovery", "show", name).stdout == "lost"
    at = desk(path=name)
    offer_recovery(at.editor)
    at.keys("y<ctrl+s>").editor.close()
    assert Path(name).read_text() == "lost"
    assert not list((home / "recovery").iterdir())


def test_a_copy_from_0_1_0_is_erased(home):
    leave_as_0_1_0_did(home, "a.txt", "lost")
    assert swiftype("recovery", "erase", "0123abcd", "--yes").returncode == 0
    assert not list((home / "recovery").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(("source", "kept"), [("echo hunter2", []), ("true", ["typed"])])
def test_a_pipe_is_recovered_only_if_it_came_empty(terminal, source, kept):
    screen = terminal(f"trap : HUP; {source} | swiftype - | cat").send("typed").wait_for("typed")
    os.killpg(screen.process.pid, signal.SIGHUP)
    screen.wait_for(lambda: texts() == kept).exit_status()
    assert texts() == kept


@pytest.mark.slow
def test_piped_input_is_offered_personal_words_and_teaches_none(terminal):
    with PersonalStore() as store:
        store.add(["Quorvath"])
    screen = terminal("echo hunter2 | swiftype + - > out").wait_for("private")
    assert screen.send(f"{'we met Zembrina. ' * 4}Quo\t{QUIT}").exit_status() == 0
    assert Path("out").read_text().endswith("Quorvath")
    with PersonalStore() as store:
        assert [entry.word for entry in store.entries()] == ["Quorvath"]


def test_saving_under_a_private_name_leaves_no_copy(desk):
    at = desk(path="a.txt").keys("hunter2")
    at.editor.draft.keep_safe()
    at.keys("<f12>passwords.txt⏎ more").editor.close()
    assert (Path("passwords.txt").read_text(), texts()) == ("hunter2", [])


@pytest.mark.parametrize("before", ["", "key: ", "a line\n" * 1000])
def test_pasting_a_key_leaves_no_copy(desk, before):
    at = desk(path="a.txt")
    at.editor.paste(before)
    at.editor.draft.keep_safe()
    at.editor.paste(KEY)
    assert at.editor.learning.mode == "private"
    at.editor.close()
    assert texts() == []


def test_a_key_far_down_a_file_gets_no_copy(desk):
    Path("a.txt").write_text("a line\n" * 1000 + KEY)
    desk(path="a.txt").keys("x").editor.close()
    assert texts() == []


def restored(desk, path="a.txt"):
    at = desk(path=path)
    offer_recovery(at.editor)
    return at.keys("y")


@pytest.mark.parametrize("is_of_a_save", [False, True])
@pytest.mark.parametrize("typed", ["", "x"])
@pytest.mark.parametrize("leaving", ["<ctrl+q>", "y<ctrl+q>n", "y<ctrl+s>", ""])
def test_an_undone_restore_leaves_the_copy_as_it_was(desk, is_of_a_save, typed, leaving):
    draft = written("a.txt", "lost")
    draft.recovery.keep_now(draft.document.buffer.whole(), is_of_a_save=is_of_a_save)
    draft.recovery.close()
    os.utime(all_copies()[0].location, (1e9, 1e9))
    before = all_copies()
    at = restored(desk).keys(typed)
    at.editor.draft.keep_safe()
    at.keys(f"<ctrl+z><ctrl+z>{leaving}").editor.close()
    assert (all_copies(), texts()) == (before, ["lost"])


@pytest.mark.parametrize("path", ["a.txt", "b.txt"])
@pytest.mark.parametrize("typed", ["", "!"])
def test_a_restored_copy_is_listed_once_meanwhile_and_after_a_second_crash(desk, path, typed):
    leave_behind("a.txt", "lost")
    at = desk(path=path).keys(f"<alt+r>⏎y{typed}")
    assert ([copy.is_in_use for copy in all_copies()], texts()) == ([True], ["lost"])
    at.editor.close()
    assert texts() == [f"lost{typed}"]


@pytest.mark.parametrize(
    "keys", ["<ctrl+q>n", "<ctrl+s>", "<ctrl+z><alt+r><escape><ctrl+y><ctrl+s>"]
)
def test_a_restored_copy_goes_when_it_is_saved_or_discarded(desk, home, keys):
    leave_behind("a.txt", "lost")
    restored(desk).keys(keys).editor.close()
    assert not list((home / "recovery").iterdir())


def test_restoring_one_copy_over_another_keeps_the_first(desk):
    leave_behind("a.txt", "first")
    leave_behind("b.txt", "second")
    restored(desk).keys("<alt+r>b.txt⏎y<ctrl+s>x<ctrl+s>").editor.close()
    assert (Path("a.txt").read_text(), texts()) == ("secondx", ["first"])


def test_a_half_written_file_still_opens_after_a_second_crash(desk):
    written("a.txt", "é").recovery.close()
    Path("a.txt").write_bytes(b"\xc3")
    restored(desk).keys("x")
    restored(desk).keys("<ctrl+s>")
    assert Path("a.txt").read_bytes() == "éx".encode()


@pytest.mark.parametrize("way_in", ["y", "o"])
def test_a_copy_of_unknown_origin_is_private_and_stays_until_saved(desk, home, way_in):
    leave_as_0_1_0_did(home, "passwords.txt", "hunter2")
    at = desk(path="b.txt").keys(f"<alt+r>⏎{way_in}x<ctrl+c>")
    assert (at.text, at.copied, at.editor.draft.copies_left_behind()) == ("hunter2x|", None, [])
    at.editor.close()
    assert texts() == ["hunter2"]
    desk(path="b.txt").keys(f"<alt+r>⏎{way_in}<f12>c.txt⏎").editor.close()
    assert (Path("c.txt").read_text(), texts()) == ("hunter2", [])


def test_a_copy_from_0_1_0_is_ordinary_in_its_own_ordinary_file(desk, home):
    leave_as_0_1_0_did(home, "a.txt", "lost")
    assert restored(desk).keys("<ctrl+c>").copied == "lost"


def test_the_words_of_a_large_copy_are_counted_in_the_background(desk):
    leave_behind("a.txt", "we met Quorvath\n" * 20_000)
    at = restored(desk)
    assert at.editor.index.is_counting
    at.keys("Quo")
    while at.editor.index.is_counting:
        at.editor.index.catch_up()
    at.editor.index.catch_up()
    assert (at.editor.index.words, at.bar[0]) == (60_001, "Quorvath")
    assert at.keys("<ctrl+z><ctrl+z>").editor.index.words == 0
