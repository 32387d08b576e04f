import base64
import os
import sys
from pathlib import Path

import pytest

COPY, SAVE, QUIT = "\x03", "\x13", "\x11"
CLIPBOARD = Path("clipboard")
UNSURE = "but the system clipboard may not have it"
# As the real one does, it leaves a process behind that has its output.
XCLIP = """case "$*" in *-o) cat clipboard ;; *)
    until [ ! -e busy ]; do sleep 0.02; done
    cat > part && mv part clipboard
    (for _ in $(seq 600); do [ -e holding ] && sleep 0.1; done) &
esac"""


@pytest.fixture
def xclip(tmp_path, monkeypatch):
    """Puts a script in its place."""
    if sys.platform != "linux" or "microsoft" in os.uname().release.lower():
        pytest.skip("other systems have no xclip")

    def install(script=XCLIP):
        (tmp_path / "xclip").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "xclip").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("DISPLAY", "none")
    yield install
    Path("holding").unlink(missing_ok=True)


def test_copy_takes_the_selection_or_everything(desk):
    at = desk(path="a.txt").keys("many than⇥<ctrl+c>")
    assert at.copied == "many thanks"
    assert at.keys("<ctrl+shift+left><ctrl+c>").copied == "thanks"


def test_text_that_was_copied_and_discarded_is_not_learned(desk):
    typed = "see Quorvath. I met Quorvath. Ask Quorvath. "
    desk(path="a.txt").keys(f"{typed}<ctrl+c><ctrl+q>n")
    assert "Quorvath" not in desk(path="b.txt").keys("Quo").bar
    desk(path="a.txt").keys(f"{typed}<ctrl+s>")
    assert "Quorvath" in desk(path="b.txt").keys("Quo").bar


def test_of_a_private_text_only_a_selection_is_copied(desk):
    at = desk(path="passwords.txt").keys("one⏎two<ctrl+c>")
    assert "only a selection" in at.editor.notice.text
    assert at.keys("<ctrl+v><ctrl+x><ctrl+home><ctrl+v>").text == "two|one\n"
    assert at.copied is None
    assert at.keys("<shift+home><ctrl+c>").copied == "two"
    assert at.keys("<end><shift+left><ctrl+x>").copied == "e"


@pytest.mark.slow
def test_both_clipboards_are_set_while_typing_goes_on(terminal, xclip):
    xclip()
    Path("busy").touch()
    screen = terminal("swiftype a.txt").send(f"café{COPY} more").wait_for("café more")
    assert b"\x1b]52;c;" + base64.b64encode("café".encode()) in screen.output
    Path("busy").unlink()
    screen.send(COPY).wait_for("Copied the whole text. ")
    assert CLIPBOARD.read_text("utf-8") == "café more"


def test_a_copy_just_before_the_end_arrives_and_holds_no_pipe_open(terminal, xclip):
    xclip()
    Path("holding").touch()
    screen = terminal("echo one | swiftype - | cat > out").send(f"\x01{COPY}{QUIT}")
    assert (screen.exit_status(), CLIPBOARD.read_text()) == (0, "one\n")


@pytest.mark.slow
def test_a_tool_that_fails_is_admitted_and_stays_off_the_screen(terminal, xclip):
    xclip("echo Cannot open display >&2; exit 1")
    screen = terminal("swiftype a.txt").send(f"one{COPY}").wait_for(UNSURE)
    assert b"Cannot open" not in screen.output


def test_with_no_system_clipboard_a_cut_says_so(terminal):
    terminal("swiftype a.txt").send("one\x18").wait_for(f"Cut the line, {UNSURE}")


def test_plain_mode_sets_the_system_clipboard(terminal, xclip):
    xclip()
    screen = terminal("swiftype --plain a.txt", ready="/help").send("one\r/copy\r")
    screen.wait_for("Copied the whole text. ")
    assert CLIPBOARD.read_text() == "one\n"
    assert b"\x1b" not in screen.output
