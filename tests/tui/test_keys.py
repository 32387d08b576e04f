"""What real terminals send, replayed. The bytes are those of kitty, xterm and xfce4-terminal."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events
from textual._xterm_parser import XTermParser

from swiftype.tui.input.driver import InputSplitter

FILE = Path("a.txt")
SAVE, QUIT = "\x13", "\x11"
HELLO = "\x1b[0;;1087:1088:1080:1074:1077:1090u"
ESCAPE, SHIFT = "\x1b[27u", "\x1b[57441;2u"


def keys_in(*reads):
    splitter, parser, found = InputSplitter(), XTermParser(), []
    for read in reads:
        for part in filter(None, splitter.tick() if read is None else splitter.feed(read)):
            found += parser.feed(part) if isinstance(part, str) else [part]
    return [key.character or key.key for key in found if isinstance(key, events.Key)]


@pytest.fixture
def no_chords(home):
    (home / "settings.toml").write_text('key_preset = "no-chords"')


@pytest.mark.slow
@pytest.mark.parametrize(
    "save_and_quit",
    [
        "\x1b[1099::115;5u\x1b[1081::113;5u",  # Russian
        "\x1b[1099::115;133u\x1b[1081::113;69u",  # With Num Lock, with Caps Lock
        "\x1b[1099;5u\x1b[1081;5u",  # From a terminal that does not tell the key's place
        "\x1b[963::115;5u\x1b[59::113;5u",  # Greek, with a semicolon for Q
        "\x1b[4321::115;5u\x1b[4325::113;5u",  # Georgian
        "\x1b[115;5u\x1b[113::97;5u",  # French, with Q where A would be
    ],
)
def test_chords_work_in_any_layout(terminal, save_and_quit):
    screen = terminal("swiftype a.txt").send(f"да{save_and_quit}")
    assert (screen.exit_status(), FILE.read_text()) == (0, "да")
    assert b"\x1b[>5u" in screen.output


@pytest.mark.slow
def test_input_method_text_and_the_keys_that_only_kitty_tells_apart(terminal):
    ctrl_backspace, shift_enter, keypad_enter = "\x1b[127;5u", "\x1b[13;2u", "\x1b[57414;129u"
    keys = f"{HELLO} мир{ctrl_backspace}{shift_enter}{HELLO}{keypad_enter}{SAVE}{QUIT}"
    assert terminal("swiftype a.txt").send(keys).exit_status() == 0
    assert FILE.read_text() == "привет \nпривет\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys", [f"{ESCAPE}{SHIFT}S{ESCAPE}q", f"{ESCAPE}Ы{ESCAPE}й", "\x1bы\x1bй"]
)
def test_the_escape_prefix_outlasts_shift_and_works_in_russian(terminal, no_chords, keys):
    screen = terminal("swiftype a.txt").send(f"ый{keys}")
    assert (screen.exit_status(), FILE.read_text()) == (0, "ый")


@pytest.mark.slow
def test_a_binding_of_the_users_own_letter_goes_first(terminal, home):
    (home / "settings.toml").write_text('[keys]\nsave = "ctrl+й"\nquit = "escape ы"', "utf-8")
    screen = terminal("swiftype a.txt").send("да\x1b[1081::113;5u\x1bы")
    assert (screen.exit_status(), FILE.read_text()) == (0, "да")


@pytest.mark.slow
def test_a_question_gets_digits_for_a_layout_without_its_letters(terminal):
    screen = terminal("swiftype a.txt").send(f"да{QUIT}").wait_for("Y  Save")
    screen.send("нт").wait_for("1  Save").wait_for("2  Discard")
    assert not FILE.exists()
    assert (screen.send("1").exit_status(), FILE.read_text()) == (0, "да")


@pytest.mark.slow
def test_xterm_is_asked_for_alt_as_escape_until_the_end(terminal):
    screen = terminal("swiftype a.txt", XTERM_VERSION="XTerm(379)")
    screen.send(QUIT).wait_for(lambda: b"\x1b[?1036r" in screen.output)
    assert b"\x1b[?1036s\x1b[?1036h" in screen.output


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (HELLO, list("привет")),
        ("\x1b[0;;" + ":".join(["28450"] * 300) + "u", ["漢"] * 300),
        ("\x1b[97;2;65u\x1b[49:33;2u\x1b[32;2u\x1b[111;3;248u", ["A", "!", " ", "ø"]),
        ("\x1b[57400;129u\x1b[57413u\x1b[57424u", ["1", "+", "end"]),
        ("\x1b[R\x1b[1;129R\x1b[13~\x1bOR", ["f3"] * 4),
        ("\x1b[9;2u\x1b[Z\x1b[1;6D", ["shift+tab", "shift+tab", "ctrl+shift+left"]),
        ("\x1b[92;5u\x1b[127;129u\x1b[3;5~", ["ctrl+backslash", "backspace", "ctrl+delete"]),
        (f"{SHIFT}\x1b[57358u\x1b[57439u\x1b[97;1:3u", []),
        ("\x1b[?5u\x1b[?62;22c\x1b[8;24;80t\x1b[99~\x1b[0;;27:9999999:55296u", []),
    ],
)
def test_sequences_give_their_keys_however_the_reads_fall(sent, keys):
    assert keys_in(sent) == keys_in(*sent) == keys


def test_a_sequence_outlasts_a_slow_line_and_a_broken_one_is_dropped():
    assert keys_in(HELLO[:9], *[None] * 20, HELLO[9:]) == list("привет")
    assert keys_in(HELLO[:9], *[None] * 200, "u") == ["u"]


@given(st.text("0123456789:;?>", max_size=40), st.sampled_from("u~ARcnt"))
def test_no_sequence_is_typed_out_or_upsets_the_next_key(parameters, final):
    keys = keys_in(f"\x1b[{parameters}{final}", "é")
    assert keys[-1] == "é"
    assert "^" not in keys or "94" in parameters
