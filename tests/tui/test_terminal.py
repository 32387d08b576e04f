"""The real program in a real pty."""

import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from tui.pty_terminal import Terminal

SAVE, QUIT, ABORT = "\x13", "\x11", "\x1c"
FILE = Path("a.txt")
SEQUENCES = {
    **{character: character for character in 'thew ,."é'},
    "⇥": "\t",
    "⏎": "\r",
    "<f2>": "\x1bOQ",
    "<shift+tab>": "\x1b[Z",
    "<backspace>": "\x7f",
    "<ctrl+z>": "\x1a",
    "<left>": "\x1b[D",
    "<up>": "\x1b[A",
    "<end>": "\x1b[F",
}

pytestmark = pytest.mark.slow


def copies(home):
    return list(home.glob("recovery/*.txt"))


def test_keys_typed_before_the_model_opens_keep_their_order(terminal):
    screen = terminal("swiftype a.txt", ready="")
    screen.wait_for(lambda: screen.output).send(f"and hell\twor\tx\x7f\x7f{SAVE}{QUIT}")
    assert screen.exit_status() == 0
    assert FILE.read_text() == "and hello world"


@pytest.mark.parametrize("seed", range(3))
def test_a_random_burst_writes_the_same_as_one_key_at_a_time(terminal, desk, seed):
    keys = random.Random(seed).choices([*SEQUENCES, *"⇥⇥⇥"], k=300)
    screen = terminal("swiftype --no-learn a.txt")
    screen.send("".join(SEQUENCES[key] for key in keys) + SAVE + QUIT)
    assert screen.exit_status() == 0
    slow = desk(path="slow.txt")
    for key in [*keys, "<ctrl+s>"]:
        slow.keys(key).editor.typing.ghost()
    assert FILE.read_bytes() == Path("slow.txt").read_bytes() != b""


def test_a_random_burst_writes_the_same_as_keys_that_wait_for_the_screen(terminal):
    keys = random.Random(9).choices([*SEQUENCES.values(), *"\t\t\t"], k=30)
    assert (
        terminal("swiftype --no-learn a.txt").send("".join(keys) + SAVE + QUIT).exit_status() == 0
    )
    slow = terminal("swiftype slow.txt")
    for key in keys:
        # Not every key changes the screen. Opening and closing a prompt always does.
        slow.send(key + "\x07").wait_for("Go to line").send("\x03")
        slow.wait_for(lambda: "Go to line" not in slow.text)
    assert slow.send(SAVE + QUIT).exit_status() == 0
    assert FILE.read_bytes() == Path("slow.txt").read_bytes()


def test_keys_close_behind_escape_are_not_garbled(terminal, home):
    screen = terminal("swiftype a.txt").send(f"\x06x\x1bone\x1b[D\x1b[C\x1b0\x1b{SAVE}{QUIT}")
    assert (screen.exit_status(), FILE.read_text()) == (0, "one0")
    (home / "settings.toml").write_text('key_preset = "no-chords"')
    screen = terminal("swiftype a.txt").send("Many than\x1b2\x1bz\x1bs\x1bq")
    assert (screen.exit_status(), FILE.read_text()) == (0, "Many thanone0")


def test_first_run_ghost_bar_status_and_click(terminal):
    screen = terminal("swiftype a.txt").wait_for("Tab accepts the first suggestion")
    screen.send("many than").wait_for("many thanks").wait_for("Tab  thanks").wait_for("2 words")
    assert screen.cell("s ").italics
    screen.click("thank ").wait_for("1 key saved").send(SAVE + QUIT).exit_status()
    assert FILE.read_text() == "many thank"
    assert "Tab accepts" not in terminal("swiftype a.txt").text


def test_a_click_moves_the_cursor_and_misspellings_are_underlined(terminal):
    FILE.write_text("hello\nyou will recieve the letter\n")
    screen = terminal("swiftype a.txt")
    screen.wait_for(lambda: screen.cell("recieve").underscore)
    assert not screen.cell("letter").underscore
    screen.click("letter").wait_for("line 2").send("X").wait_for("the Xletter")


def test_dragging_selects_and_the_wheel_scrolls(terminal):
    FILE.write_text("".join(f"row {n}\n" for n in range(1, 99)))
    screen = terminal("swiftype a.txt").wait_for("row 1 ")
    screen.send("\x1b[<65;5;5M").wait_for(lambda: "row 4 " in screen.screen.display[1])
    screen.send("\x1b[<0;7;2M\x1b[<32;7;4M\x1b[<0;7;4m").wait_for("line 6")
    assert screen.send(f"X{SAVE}{QUIT}").exit_status() == 0
    assert "row 3\nrow X6\nrow 7\n" in FILE.read_text()


def test_a_large_text_is_counted_and_remembered_in_the_background(terminal):
    FILE.write_text("we met Quorvath\n" + "".join(f"line {n}\n" for n in range(9997)))
    screen = terminal("swiftype + a.txt").wait_for("10,000 words").send("we met Quo")
    screen.wait_for("Quorvath")
    assert "10,003 words" in screen.text


def test_control_codes_and_markup_stay_text(terminal):
    name = "x[bold]\x1b]0;n\x07.txt"
    text = "a\x1b]0;title\x07 \x00 \x9b2J x[/bold]\n"
    Path(name).write_text(text)
    screen = terminal("swiftype x*.txt").wait_for("a␛]0;title␇ ␀ �2J x[/bold]")
    pasted = "\x1b[31mred\x1b[0m\t\x11"
    screen.send(f"\x1b[200~{pasted}\x1b[201~".encode() + b"\xff" + SAVE.encode())
    screen.wait_for("Saved x[bold]␛]0;n␇.txt")
    assert b"\x1b]0;" not in screen.output
    assert Path(name).read_text() == pasted + "�" + text


def test_small_screen_wide_characters_and_a_cursor_that_stays_in_sight(terminal):
    screen = terminal("swiftype a.txt")
    screen.resize(40, 10)
    screen.send("漢字 " * 100 + "and many than").wait_for("Tab thanks").wait_for("than")
    screen.wait_for(lambda: "words" in screen.screen.display[9] and "many" in screen.text)
    screen.send("\x1bOP").wait_for("Help ›").send("reflow").wait_for("Ctrl+E")


def test_ghost_text_goes_on_to_the_next_row(terminal, home):
    (home / "settings.toml").write_text("phrases = false")
    screen = terminal("swiftype a.txt").send("1" * 63 + " see you tomo")
    screen.wait_for(lambda: "tomor\nrow" in "\n".join(r.strip() for r in screen.screen.display))


def test_no_color(terminal):
    screen = terminal("swiftype a.txt", NO_COLOR="1").send("many than").wait_for("Tab  thanks")
    cells = [cell for row in screen.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}
    assert screen.cell("Tab  thanks").reverse


def test_corpus_panels_and_back(terminal):
    screen = terminal("swiftype a.txt").send("before\x14").wait_for("corpus.txt")
    screen.send("\x14 after").wait_for("before after")
    screen.send("\x14").wait_for("corpus.txt").send(QUIT).wait_for("Save the unsaved changes")


def test_editing_in_a_pipe(terminal):
    screen = terminal(r"printf 'one\r\n' | swiftype + - | cat > out", size=(100, 30))
    screen.wait_for(lambda: "pipe" in screen.screen.display[29]).send(f"Many than\t{QUIT}")
    assert screen.exit_status() == 0
    assert Path("out").read_bytes() == b"one\r\nMany thanks"


def test_plain_mode_in_a_pipe(terminal):
    screen = terminal("echo one | swiftype --plain - > out", ready="/help").send("two\r/quit\r")
    assert (screen.exit_status(), Path("out").read_text()) == (0, "one\ntwo\n")
    assert b"\x1b" not in screen.output


def test_an_abort_exits_1_and_sends_nothing_on(terminal):
    screen = terminal("echo one | swiftype - > out").send(ABORT)
    assert (screen.exit_status(), Path("out").read_text()) == (1, "")


def test_start_on_a_line(terminal):
    FILE.write_text("".join(f"row {n}\n" for n in range(1, 200)))
    screen = terminal("swiftype +150 a.txt").send("X").wait_for("Xrow 150")
    assert "row 153" in screen.text


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_as_gits_editor(terminal):
    git = "git -c user.name=A -c user.email=a@example.com"
    script = f"git init -q . && {git} commit -q --allow-empty && git log --format=%s > subject"
    screen = terminal(script, GIT_CONFIG_GLOBAL="/dev/null").send(f"Many than\t{SAVE}{QUIT}")
    assert (screen.exit_status(), Path("subject").read_text()) == (0, "Many thanks\n")


def test_text_survives_a_kill_and_a_running_editor_keeps_its_own(terminal, home):
    first = terminal("swiftype a.txt").send("precious")
    first.wait_for(lambda: [copy.read_text() for copy in copies(home)] == ["precious"])
    assert copies(home)[0].stat().st_mode & 0o777 == 0o600
    beside = terminal("swiftype a.txt")
    assert "recovered" not in beside.text
    assert beside.send(QUIT).exit_status() == 0
    first.close()
    second = terminal("swiftype a.txt").wait_for("recovered").send(f"y{SAVE}{QUIT}")
    assert (second.exit_status(), FILE.read_text()) == (0, "precious")
    assert not list((home / "recovery").iterdir())


@pytest.mark.parametrize("closes_terminal", [True, False])
def test_the_last_keys_survive_a_closed_terminal_or_sigterm(terminal, home, closes_terminal):
    screen = terminal("swiftype").send("precious").wait_for("precious")
    screen.hang_up() if closes_terminal else screen.process.send_signal(signal.SIGTERM)
    assert screen.exit_status() != 0
    assert [copy.read_text() for copy in copies(home)] == ["precious"]


def test_private_leaves_nothing_behind(terminal, home):
    screen = terminal("swiftype --private a.txt").send("secret").wait_for("● private")
    screen.hang_up()
    assert screen.exit_status() != 0
    assert not list(home.iterdir())


def test_a_damaged_model_is_one_line(small_model, tmp_path):
    (tmp_path / "cut.lmdb").write_bytes(small_model.read_bytes()[:9000])
    screen = Terminal.running("swiftype a.txt 2> errors", tmp_path / "cut.lmdb")
    try:
        assert screen.exit_status() == 1
    finally:
        screen.close()
    (line,) = Path("errors").read_text().splitlines()
    assert "cut.lmdb" in line


def test_start_up_imports_no_build_library():
    code = (
        "import sys, swiftype.cli.commands.edit, swiftype.tui.launch, swiftype.tui.app\n"
        "print(sorted({'numpy', 'pyarrow', 'lmdb', 'swiftype.build'} & set(sys.modules)))\n"
        "import swiftype.editing.text_index, swiftype.model.predictor\n"
        "print(sorted({'numpy', 'pyarrow', 'swiftype.build'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["[]", "[]"]


@pytest.mark.parametrize("folder", ["swiftype", "my swiftype copy"])
def test_a_path_may_have_the_programs_name_or_a_space(terminal, folder):
    Path(folder).mkdir()
    screen = terminal(f"swiftype './{folder}/a.txt'").send(f"x{SAVE}{QUIT}")
    assert (screen.exit_status(), Path(folder, "a.txt").read_text()) == (0, "x")
