"""In the editor the network has a deadline, and the bar never changes by itself."""

import shlex
import threading
import time

import pytest
from tui.desk import Desk
from tui.pty_terminal import PATIENCE, Terminal

from swiftype.model.neural.decoding import background
from swiftype.model.neural.runtime.context_window import window_start
from swiftype.model.neural.runtime.network import Network, PassInterruptedError
from swiftype.tui.view.status_line import neural_label

TEXT = "We like music. It is late. We need the"


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def status(desk):
    return neural_label(desk.editor).strip()


def has_read(desk, text):
    token_model = desk.editor.predictor.neural.token_model
    with desk.editor.predictor.neural._changed:
        return not token_model.unread([token_model.context(text)])


@pytest.fixture
def loaded(ngrams, tiny, monkeypatch):
    """Opens an editor, draws its bar, and lets the neural model load."""
    desks = []

    def open_desk(text, patience, model=ngrams):
        monkeypatch.setattr(background, "PATIENCE", patience)
        desks.append(desk := Desk(model, text, neural=True, neural_model=str(tiny)))
        desk.first_bar = desk.bar
        desk.editor.start_neural()
        until(lambda: desk.editor.connect_neural() or not desk.editor.neural.is_loading)
        return desk

    yield open_desk
    for desk in desks:
        desk.editor.close()


@pytest.fixture
def network_runs(monkeypatch):
    """While it is cleared, a pass does not end."""
    gate, run = threading.Event(), Network.run
    gate.set()
    monkeypatch.setattr(Network, "run", lambda *arguments: gate.wait(PATIENCE) and run(*arguments))
    return gate


@pytest.fixture
def terminal(ngrams):
    started = []

    def start(command):
        started.append(Terminal.running(command, ngrams))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.mark.slow
def test_loading_leaves_the_bar_alone_until_the_next_key(loaded):
    desk = loaded(f"{TEXT} ", PATIENCE)
    assert (desk.bar, status(desk)) == (desk.first_bar, "(neural: ready)")
    assert desk.keys("⇥").text == f"{TEXT} company |"
    desk.keys("<ctrl+z>v")
    assert (desk.bar[0], status(desk)) == ("violin", "+ neural")


def test_a_slow_network_leaves_the_key_to_the_ngram_model(loaded, network_runs):
    network_runs.clear()
    desk = loaded(TEXT, 0.01)
    shown = desk.keys(" ").bar
    assert (shown[0], status(desk)) == ("company", "(neural: catching up)")
    network_runs.set()
    until(lambda: has_read(desk, f"{TEXT} "))
    assert desk.bar == shown
    assert (desk.keys("v").bar[0], status(desk)) == ("violin", "+ neural")


def test_what_an_accept_leads_to_is_read_ahead(loaded):
    desk = loaded("We like music. It is late. We nee", 0)
    until(lambda: desk.editor.predictor.neural.vocabularies)
    desk.editor.typing.forget_offers()
    assert desk.bar[0] == "need"
    until(lambda: has_read(desk, "We like music. It is late. We need "))
    assert (desk.keys("⇥").bar[0], status(desk)) == ("the", "+ neural")


def test_every_place_on_the_bar_and_likely_punctuation_are_read_ahead(loaded):
    desk = loaded(f"{TEXT} ", 0)
    until(lambda: desk.editor.predictor.neural.vocabularies and has_read(desk, f"{TEXT} "))
    desk.editor.typing.forget_offers()
    bar = desk.bar
    assert len(bar) == 5
    until(lambda: all(has_read(desk, f"{TEXT} {offer} ") for offer in bar))
    desk.editor.paste("violin now")
    assert desk.bar
    until(lambda: has_read(desk, f"{TEXT} violin now."))


def test_the_old_window_serves_until_the_new_one_is_read(new_reader):
    reader, text = new_reader(), "".join(f"We met {n} times there. " for n in range(200))
    end = next(
        at for at in range(1700, 4000) if window_start(text, at) != window_start(text, at + 1)
    )
    reader.probabilities([old := reader.context(text[:end])])
    later = text[: end + 2]
    assert reader.nearest_context(later)[: len(old) - 4] == old[:-4]
    reader.probabilities([new := reader.context(later)])
    assert reader.nearest_context(later) == new
    assert new[: len(old) - 4] != old[:-4]


def test_an_interrupted_pass_changes_no_answer(new_reader):
    reader, fresh = new_reader(), new_reader()
    start, whole = reader.context("We like"), reader.context(TEXT)
    reader.probabilities([start])
    reader.network.set_interrupted(True)
    with pytest.raises(PassInterruptedError):
        reader.probabilities([whole])
    reader.network.set_interrupted(False)
    assert reader.probabilities([whole])[0] == pytest.approx(fresh.probabilities([whole])[0])


def test_the_palette_turns_it_off_and_on(loaded):
    desk = loaded(TEXT, PATIENCE)
    assert desk.keys(" ").bar[0] == "violin"
    desk.keys("<ctrl+p>neural<enter>")
    assert (desk.bar[0], status(desk)) == ("company", "")
    assert "neural" not in [thread.name for thread in threading.enumerate()]
    desk.keys("<ctrl+p>neural<enter>")
    until(lambda: desk.keys("v<backspace>").bar[0] == "violin")


def test_it_follows_a_switch_of_language(loaded, ngrams, model_of):
    desk = loaded(f"{TEXT} ", PATIENCE, model_of("Wir mögen Musik.\n", language="de"))
    assert status(desk) == "(neural: not for this model)"
    desk.editor.use_model(ngrams)
    assert (desk.bar[0], status(desk)) == ("violin", "+ neural")


def test_a_failure_while_typing_turns_it_off(loaded, monkeypatch):
    def fail(*_):
        raise MemoryError("out of memory")

    monkeypatch.setattr(Network, "run", fail)
    desk = loaded(f"{TEXT} ", 0.01)
    until(lambda: desk.keys("v<backspace>").bar and not desk.editor.neural.is_on)
    assert desk.bar[0] == "company"
    assert desk.editor.notice.text.startswith("Neural suggestions are off: ")


@pytest.mark.slow
def test_typing_goes_on_during_the_download(terminal, hub):
    hub.may_send_weights.clear()
    screen = terminal("swiftype --private --neural")
    screen.wait_for("Downloading HuggingFaceTB/SmolLM2-135M (1 MB) ░░░░░░░░░░ 0%")
    screen.send(f"{TEXT} ").wait_for("Tab  company").wait_for("(neural: loading)")
    hub.may_send_weights.set()
    screen.wait_for("(neural: ready)")
    assert "Tab  company" in screen.text
    screen.wait_for(lambda: "Tab  violin" in screen.send("v\x7f").text)
    screen.wait_for("small + neural")


@pytest.mark.slow
def test_a_failed_download_leaves_a_working_editor(terminal, hub, tmp_path):
    hub.status = 503
    screen = terminal(f"swiftype --private --neural {shlex.quote(str(tmp_path / 'note.txt'))}")
    screen.wait_for("Neural suggestions are off: cannot download")
    screen.send("We need the com").wait_for("Tab  company").wait_for("(neural: failed)")
    assert screen.send("\t\x13\x11").exit_status() == 0
    assert (tmp_path / "note.txt").read_text().strip() == "We need the company"


@pytest.mark.slow
def test_plain_mode_waits_for_it(terminal, tiny):
    screen = terminal(f"swiftype --private --plain --neural-model {shlex.quote(str(tiny))}")
    screen.wait_for("Type a line").send(f"{TEXT} \t\n").wait_for("violin")
    assert screen.text.index("violin") < screen.text.index("company")
