"""The first start offers the neural model, and nothing is fetched without a yes."""

from dataclasses import replace
from importlib import util

import pytest
from tui.desk import Desk
from tui.pty_terminal import Terminal

from swiftype.support.paths import settings_file
from swiftype.support.settings import load_settings
from swiftype.tui.neural_offer import open_offer

OFFER = "Get a 269 MB neural model, to save 9 more keys in 100?  Alt+Y yes  Alt+O no"


@pytest.fixture
def start(ngrams, tmp_path):
    """Opens an editor with no screen, on the user's settings."""
    desks = []

    def open_desk(name="letter.txt", model=ngrams, private=False, **flags):
        while desks:
            desks.pop().editor.close()
        desks.append(desk := Desk(model, path=tmp_path / name, private=private))
        desk.editor.settings = replace(load_settings(), **flags)
        open_offer(desk.editor)
        return desk

    yield open_desk
    desks.pop().editor.close()


@pytest.fixture
def terminal(ngrams, tmp_path):
    started = []

    def run(options=""):
        started.append(Terminal.running(f"swiftype {options} {tmp_path / 'a.txt'}", ngrams))
        return started[-1]

    yield run
    for each in started:
        each.close()


@pytest.mark.slow
def test_typing_goes_on_and_only_a_yes_downloads(terminal, hub):
    screen = terminal().wait_for(OFFER)
    screen.send("yn\r1 we need the kett\ty").wait_for("we need the kettle y")
    assert OFFER in screen.text
    assert not hub.requests
    screen.send("\x1by").wait_for("(neural: ready)")
    assert "269 MB" not in screen.text
    assert settings_file().read_text() == "neural = true\n"


@pytest.mark.slow
def test_a_click_says_no_and_a_flag_is_no_answer(terminal, hub):
    screen = terminal("--no-neural").send("we need").wait_for("2 words")
    assert screen.send("\x13\x11").exit_status() == 0
    assert b"269 MB" not in screen.output
    assert not settings_file().exists()
    terminal().wait_for(OFFER).click("Alt+O").wait_for("at any time")
    assert (settings_file().read_text(), hub.requests) == ("neural = false\n", [])


@pytest.mark.slow
def test_offline_after_a_yes_the_ngram_model_goes_on_quietly(terminal, swiftype, hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    screen = terminal().wait_for(OFFER).send("\x1by").wait_for("cannot download")
    assert "will try again at the next start" in screen.text
    assert screen.send("\x11").exit_status() == 0
    screen = terminal().wait_for("(neural: offline)").send("We need the ").wait_for("company")
    assert b"cannot download" not in screen.output
    assert b"269 MB" not in screen.output
    assert swiftype("predict", "We need the ").stdout.startswith("company")


@pytest.mark.slow
def test_without_chords_the_offer_says_how_to_answer_and_the_greeting_soon_goes(terminal, hub):
    settings_file().write_text('key_preset = "no-chords"\n')
    screen = terminal().wait_for("100?  Esc P, type yes/no").send("We need").wait_for("2 words")
    assert "others. Esc Q quits." in screen.text
    assert "learns words and phrases" in screen.text
    screen.send(" the kettle on now").wait_for("6 words")
    screen.wait_for(lambda: "learns" not in screen.text and "Esc P, type" in screen.text)
    screen.send("\x1bpno\r").wait_for("at any time")
    assert (load_settings().stored("neural"), hub.requests) == (False, [])


def test_whoever_never_answers_is_asked_three_times(start):
    assert [bool(start().editor.neural_offer) for _ in range(4)] == [True, True, True, False]
    assert not settings_file().exists()


def test_a_no_holds_even_if_it_cannot_be_saved(start):
    settings_file().touch(0o444)
    assert "read-only" in start().keys("<alt+o>").editor.notice.text
    assert not start().editor.neural_offer


def test_once_the_offer_is_put_away_its_key_starts_nothing(start, hub):
    assert not start().keys("<escape><alt+y>").editor.neural.is_on
    # Escape that closes a prompt, and a quick letter, arrive as Alt with that letter.
    assert not start().keys("<ctrl+f><alt+y>").editor.neural.is_on


def test_there_is_no_offer_where_it_does_not_belong(start, model_of, monkeypatch):
    assert not start(private=True).editor.neural_offer
    assert not start("COMMIT_EDITMSG").editor.neural_offer
    assert not start(model=model_of("Wir mögen Musik.\n", language="de")).editor.neural_offer
    with monkeypatch.context() as patch:
        find = util.find_spec
        patch.setattr(util, "find_spec", lambda name: name != "onnxruntime" and find(name))
        assert not start().editor.neural_offer
    assert start().editor.neural_offer  # None of those was counted.
    settings_file().write_text("neural = false\n")
    assert not start().editor.neural_offer


def test_a_model_from_the_command_line_is_no_yes_to_the_default_one(start, tiny):
    assert start(neural_model=str(tiny)).keys("<ctrl+p>neural<enter>").editor.neural.is_on
    assert not settings_file().exists()
