"""The digits and readline presets, alone and together with the others."""

from itertools import combinations
from pathlib import Path

import pytest
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

from swiftype.support.settings import Settings, SettingsError, load_settings
from swiftype.tui.commands.table import COMMANDS
from swiftype.tui.input.key_sequences import read_alt_digits
from swiftype.tui.keymap import Keymap

OPTIONAL = ("no-chords", "digits", "readline")


@pytest.mark.parametrize(
    ("start", "keys", "result"),
    [
        ("|", "many than1", "many thanks |"),
        ("|", "many than1 2", "many thanks 2|"),
        ("|", "many than12", "many thanks 2|"),
        ("|", "Room 2, 3rd 1.5", "Room 2, 3rd 1.5|"),
        ("|", "th0 th9", "th0 th9|"),
        ("|", "www.th1 #th1", "www.th1 #th1|"),
        ("|", "th1<ctrl+z>", "th1|"),
        ("|", "th1<ctrl+z><ctrl+z>", "th|"),
        ("|", "th1<ctrl+z>2t1", "th12t1|"),
        ("|", "T2T, Q3 B12 (A4) TH1 I2C", "T2T, Q3 B12 (A4) TH1 I2C|"),
        ("|", "Many Than1", "Many Thanks |"),
        ("|", "th1<shift+tab><ctrl+z>", "th1|"),
        ("|", "th⇥<ctrl+z>", "th|"),
        ("see you tomorrow| at", "1<ctrl+z>", "see you tomorrow1| at"),
    ],
)
def test_a_digit_picks_inside_a_word_and_undo_types_it(desk, start, keys, result):
    assert desk(start, key_preset="digits", phrases=False).keys(keys).text == result


def test_an_automatic_capital_does_not_make_a_digit_text(desk):
    at = desk(key_preset="digits", auto_capitals=True, phrases=False).keys("t")
    first = at.bar[0]
    assert at.keys("1").text == f"{first} |"


def test_escape_and_1_accepts_while_the_bar_shows_tab(desk):
    at = desk(key_preset="no-chords", phrases=False).keys("many than")
    assert [slot.key.strip() for slot in at.editor.slots()[0]][:2] == ["Tab", "2"]
    assert at.keys("<escape>1").text == "many thanks |"


def test_the_bar_shows_digits_only_while_they_pick(desk):
    at = desk(key_preset="digits", suggestions=2)
    for keys, caps in [("many th", ["1", "2"]), ("⇥", ["Tab", "F2"])]:
        assert [slot.key.strip() for slot in at.keys(keys).editor.slots()[0]] == caps


@pytest.mark.parametrize(
    ("start", "keys", "result"),
    [
        ("ab|c", "<ctrl+a>1<ctrl+e>2<ctrl+b><ctrl+b><ctrl+f>", "1abc|2"),
        ("a\nb|\nc", "<ctrl+p>1<ctrl+n><ctrl+n>", "a1\nb\nc|"),
        ("ab|cd", "<ctrl+d><ctrl+h>", "a|d"),
        ("a|b\nc", "<ctrl+k><ctrl+k>", "a|c"),
        ("a|b\r\nc", "<ctrl+k><ctrl+k><ctrl+e><ctrl+y>", "acb\r\n|"),
        ("a b|c", "<ctrl+u><ctrl+e><ctrl+y>", "ca b|"),
        ("a b/c d |", "<ctrl+w><ctrl+w>", "a |"),
        ("a b/c d |", "<ctrl+w><ctrl+w><ctrl+y><ctrl+y>", "a b/c d b/c d |"),
        ("a b/c|", "<alt+backspace><ctrl+a><ctrl+y>", "c|a b/"),
        ("one two three|", "<alt+b><alt+b><alt+d><alt+f><ctrl+y>", "one  threetwo|"),
        ("a b|", "<ctrl+w>c<ctrl+w><ctrl+y>", "a c|"),
        ("a b|", "<ctrl+u><ctrl+z><alt+z><ctrl+underscore>", "a b|"),
        ("|a cat", "<alt+s>atx<ctrl+b><ctrl+k><ctrl+a>c⏎", "a cat|"),
        ("a|", "<alt+x>select all⏎x", "x|"),
    ],
)
def test_readline_keys(desk, start, keys, result):
    at = desk(start, key_preset="readline").keys(keys)
    assert (at.text, at.copied) == (result, None)


@pytest.mark.parametrize("presets", [each for n in (1, 2, 3) for each in combinations(OPTIONAL, n)])
def test_presets_leave_every_command_its_key(presets):
    keymap = Keymap(COMMANDS, Settings(key_preset=presets))
    without = Keymap(COMMANDS, Settings(key_preset=tuple({"no-chords"} & {*presets})))
    assert [
        name for name in keymap.commands if without.labels(name) and not keymap.labels(name)
    ] == []
    kept = [keymap.command_for(key).name for key in ("ctrl+q", "ctrl+s", "ctrl+z", "f1")]
    assert kept == ["quit", "save", "undo", "help"]


@pytest.mark.slow
def test_all_presets_at_once_in_a_terminal(terminal, home):
    (home / "settings.toml").write_text(f"key_preset = {list(OPTIONAL)}\nphrases = false")
    screen = terminal("swiftype a.txt").send("many than").wait_for("1  thanks")
    screen.send("1x\x08\x01\x04M\x05th2\x1bz\x17\x19\x19\x1bs\x1bq")
    assert (screen.exit_status(), Path("a.txt").read_text()) == (0, "Many thanks th2th2")


@pytest.mark.slow
def test_escape_and_space_in_a_burst_take_a_word(terminal, home):
    (home / "settings.toml").write_text(
        'key_preset = "no-chords"\n[abbreviations]\nty = "thank you"'
    )
    screen = terminal("swiftype a.txt").send("so ty\x1b \x1bs\x1bq")
    assert (screen.exit_status(), Path("a.txt").read_text()) == (0, "so thank")


def test_the_palette_switches_presets_for_good(desk):
    at = desk(path="a.txt")
    at.editor.settings = load_settings()
    at.keys("<ctrl+p>key presets⏎readline⏎<alt+x>key presets⏎digits⏎")
    assert load_settings().key_presets == ("readline", "digits")
    assert at.keys("many than1<ctrl+a>").text == "|many thanks "
    at.keys("<alt+x>key presets⏎readline⏎")
    assert load_settings().key_presets == ("digits",)


def test_a_wrong_preset_is_told(home):
    (home / "settings.toml").write_text('key_preset = ["digits", "emacs"]')
    with pytest.raises(SettingsError, match=r'line 1: .*"readline", or a list'):
        load_settings()


def test_textuals_own_parser_reads_alt_with_a_digit(monkeypatch):
    for digit in "0123456789":  # So that they are put back.
        monkeypatch.setitem(ANSI_SEQUENCES_KEYS, f"\x1b{digit}", "™")
    read_alt_digits()
    parser = XTermParser()
    assert [event.key for event in [*parser.feed("\x1b2"), *parser.feed("")]] == ["alt+2"]
