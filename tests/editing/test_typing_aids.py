"""Capitals, the full stop for two spaces, and Enter in a list."""

from contextlib import closing
from pathlib import Path

import pytest
from tui.desk import Desk

PHONE = {"auto_capitals": True, "double_space_stop": True, "phrases": False}


def test_both_are_off_by_default(desk):
    assert desk().keys("so i came.  then  i left").text == "so i came.  then  i left|"


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("done. see you! why? élan", "Done. See you! Why? Élan"),
        ('"well. (yes. **no', '"Well. (Yes. **No'),
        (
            "so i think i'm sure, i’ll go, as do i. and i⏎",
            "So I think I'm sure, I’ll go, as do I. And I\n",
        ),
        ("so i.e. this (i) i-th i=0 'i' hi ", "So i.e. this (i) i-th i=0 'i' hi "),
        ("so (am i) [as am i] (if i'm) ", "So (am I) [as am I] (if I'm) "),
        ("see i) or f(a, i) or (n - i) ", "See i) or f(a, i) or (n - i) "),
        ("i.e. this", "i.e. this"),
        ("ask Dr. who, e.g. me, etc. and 3.50 more", "Ask Dr. who, e.g. me, etc. and 3.50 more"),
        ("www.example.org ok. https://a.b/i ok. ann@b.org ok. src/i ", None),
        ("iPhone ok. max_size ok. a) ok", None),
        ("Run `for i in x. then  y` now", None),
        ("```⏎for i in x:  ⏎done. yes⏎```⏎so", "```\nfor i in x:  \ndone. yes\n```\nSo"),
        ("## title⏎⏎- one⏎two⏎⏎1. one⏎⏎> so", "## Title\n\n- One\n- Two\n\n1. One\n\n> So"),
        ("- [x] milk⏎tea⏎⏎1) eggs", "- [x] Milk\n- [ ] Tea\n\n1) Eggs"),
        ("many than⇥.tomor⇥", "Many thanks. Tomorrow "),
        ("done  then (so)  next  ⏎", "Done. Then (so). Next.\n"),
        ("many than⇥ ", "Many thanks "),
        ("many than⇥  ", "Many thanks. "),
        ("so do i  ", "So do I. "),
        ("Done.  So,  yes", None),
        ("1)  ", None),
        ("h<ctrl+z>", "h"),
        ("h<ctrl+z>ello. w", "hello. W"),
        ("h<ctrl+z><backspace>h", "h"),
        ("h<ctrl+z><ctrl+y>i", "Hi"),
        ("i<ctrl+z> am", "i am"),
        ("so i <ctrl+z>", "So i "),
        ("so i,<ctrl+z> and i ", "So i, and I "),
        ("so i <ctrl+z><ctrl+y>", "So I "),
        ("done  <ctrl+z>", "Done  "),
        ("done  <ctrl+z> so", "Done   so"),
        ("many than⇥  <ctrl+z>", "Many thanks  "),
        ("- so i⏎", "- So I\n- "),
        ("- so i⏎<ctrl+z>", "- So i\n- "),
    ],
)
def test_what_phones_do(desk, keys, result):
    assert desk(**PHONE).keys(keys).text == (result or keys) + "|"


def test_a_space_that_was_there_is_not_one_of_the_two(desk):
    assert desk("Done |", **PHONE).keys(" ").text == "Done  |"


def test_an_abbreviation_still_expands_at_a_sentences_start(desk):
    at = desk(auto_capitals=True, abbreviations={"sig": "Yours, Ann"})
    assert at.keys("sig").text == "Sig|"
    assert at.keys("⇥").text == "Yours, Ann |"


@pytest.mark.parametrize("name", ["run.py", ".bashrc", "git-rebase-todo"])
def test_a_program_is_left_alone(desk, name):
    assert desk(path=name, **PHONE).keys("for i in x  ").text == "for i in x  |"


def test_the_lone_letter_is_the_languages_own():
    at = Desk("de", **PHONE)
    with closing(at.editor):
        assert at.keys("das i ist z. B. klein. über").text == "Das i ist z. B. klein. Über|"


@pytest.mark.parametrize(
    ("start", "keys", "result"),
    [
        ("- a", "⏎b", "- a\n- b|"),
        ("*   a", "⏎", "*   a\n*   |"),
        ("9. a", "⏎", "9. a\n10. |"),
        ("01) a", "⏎", "01) a\n02) |"),
        ("1. a\n1. b", "⏎", "1. a\n1. b\n1. |"),
        ("1. a\n   1. b", "⏎", "1. a\n   1. b\n   2. |"),
        ("- [x] a", "⏎", "- [x] a\n- [ ] |"),
        ("> > a", "⏎", "> > a\n> > |"),
        ("> - a", "⏎", "> - a\n> - |"),
        ("- - a", "⏎", "- - a\n  - |"),
        ("- a\n    - b", "⏎", "- a\n    - b\n    - |"),
        ("- a\n  more", "⏎", "- a\n  more\n  |"),
        ("- one| two", "⏎", "- one\n- |two"),
        ("|- a", "⏎", "\n|- a"),
        ("x\r\n- a", "⏎", "x\r\n- a\r\n- |"),
        ("- many ", "than⇥⏎", "- many thanks\n- |"),
        ("- a", "⏎⏎", "- a\n\n|"),
        ("- [ ] a", "⏎⏎", "- [ ] a\n\n|"),
        ("> a", "⏎⏎", "> a\n\n|"),
        ("> - a", "⏎⏎", "> - a\n>\n> |"),
        ("1. a\n   - b", "⏎⏎", "1. a\n   - b\n2. |"),
        ("- a\n  more", "⏎⏎", "- a\n  more\n- |"),
        ("- a", "⏎- b⏎  * c⏎", "- a\n- b\n  * c\n  * |"),
        ("> a", "⏎> b", "> a\n> b|"),
        ("- a", "⏎<ctrl+z>", "- a|"),
        ("- a", "⏎⏎<ctrl+z>", "- a\n- |"),
        ("```\n- a", "⏎", "```\n- a\n|"),
        ("- a\n  ~~~\n  - b", "⏎", "- a\n  ~~~\n  - b\n|"),
        ("```\n```\n- a `b", "⏎", "```\n```\n- a `b\n- |"),
        *((line, "⏎", f"{line}\n|") for line in ("* * *", "-5", "**a**", "1986. A year", "-- ")),
    ],
)
def test_enter_in_markdown(desk, start, keys, result):
    Path("a.md").write_bytes(start.replace("|", "").encode())
    assert desk(start, path="a.md", phrases=False).keys(keys).text == result


def test_lists_go_on_only_in_markdown_and_only_by_the_key(desk):
    assert desk(path="a.eml").keys("> a⏎").text == "> a\n|"
    assert desk(path="a.md", continue_lists=False).keys("- a⏎").text == "- a\n|"
    at = desk(path="a.md", **PHONE)
    at.editor.paste("- a\nso i  came\n- b\n")
    assert at.text == "- a\nso i  came\n- b\n|"


def test_a_burst_gives_the_same_text_as_single_keys(desk, terminal, home):
    (home / "settings.toml").write_text("auto_capitals = true\ndouble_space_stop = true\n")
    keys = "- many than⇥  so i thank\x1d⇥⏎w\x1aww⏎⏎i.e. i'm "
    slow = desk(path="slow.md", auto_capitals=True, double_space_stop=True)
    for key in keys:
        slow.keys({"\x1d": "<alt+e>", "\x1a": "<ctrl+z>"}.get(key, key)).editor.offers()
    shell = terminal("swiftype a.md")
    shell.send(keys.replace("⇥", "\t").replace("⏎", "\r") + "\x13\x11")
    assert shell.exit_status() == 0
    text = "- Many thanks. So I thanks\n- www\n\ni.e. I'm "
    assert Path("a.md").read_text() == slow.editor.document.text == text
