import re
from pathlib import Path

import pytest
from command_line import swiftype


@pytest.fixture
def plain(small_model):
    def run(entries, *arguments):
        options = {"stdin": entries, "start_new_session": True}
        return swiftype("edit", "-m", small_model, *arguments, **options)

    return run


@pytest.mark.slow
def test_writing_with_suggestions(plain):
    result = plain("Room 2\nMany than\t\n/1\n.\n//etc\n/save\n/quit\n", "--plain", "a.txt")
    assert result.returncode == 0
    assert "\n1 thanks, 2 " in result.stdout
    assert Path("a.txt").read_text() == "Room 2\nMany thanks.\n/etc\n"


def test_questions_are_spoken_and_escapes_are_not_passed_on(plain):
    Path("a.txt").write_text("red \x1b[31m\n")
    result = plain("/read\n/nonsense\n/replace red\nblue\na\n/quit\nyes\n", "--plain", "a.txt")
    assert "1: red ␛[31m" in result.stdout
    assert "There is no command /nonsense" in result.stdout
    assert "Enter Y for Save, N for Discard" in result.stdout
    assert "\x1b" not in result.stdout
    assert Path("a.txt").read_text() == "blue \x1b[31m\n"


@pytest.mark.slow
def test_new_lines_follow_a_last_line_that_has_no_end(plain):
    Path("a.txt").write_text("one")
    plain("two\n/save\n", "--plain", "a.txt")
    assert Path("a.txt").read_text() == "one\ntwo\n"


@pytest.mark.slow
def test_text_is_recovered_when_the_input_ends_early(plain):
    assert plain("precious\n", "--plain", "a.txt").returncode == 1
    assert plain("y\n/save_as b.txt\n", "--plain", "a.txt").returncode == 0
    assert Path("b.txt").read_text() == "precious\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [(["a.txt"], 1, "--plain"), (["home"], 1, "a folder"), (["a", "b"], 2, "one file")],
)
def test_a_wrong_call_gets_a_message(plain, arguments, status, says):
    result = plain("", *arguments)
    assert result.returncode == status
    assert says in result.stderr
    assert "Traceback" not in result.stderr


def test_a_selection_is_told_and_messages_name_commands_not_keys(plain):
    entries = "we recieve help\n/fix_spelling\n/cancel\n/find help\n/abort\ny\n"
    said = plain(entries, "--plain", "a.txt").stdout
    assert "/cancel goes back" in said
    assert "Selected: “help”. Typing replaces it" in said
    assert "Ctrl+" not in said


def test_endings_are_listed_and_entries_get_no_bullet(plain):
    result = plain("- one\ntwo\nmany than\t\n/1\n/endings\n/1\n/save\n", "--plain", "a.md")
    assert re.search(r"\n1 thank?, 2 thank?\nOther endings", result.stdout)
    assert Path("a.md").read_text() == "- one\ntwo\nmany than"
