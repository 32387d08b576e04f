from pathlib import Path

import pytest
from tui.desk import Desk
from tui.pty_terminal import Terminal

from swiftype.build import build_model

SENTENCES = {
    "hello world and hello friends.": 8,
    "we need some help with this.": 3,
    "many thanks for the lovely letter.": 9,
    "we thank you for the work.": 5,
    "it is better than the other.": 2,
    "I will see you tomorrow at ten.": 9,
    "we will come as soon as possible.": 30,
    "we met in London on Monday.": 6,
    "I don't know what the answer is because it is important.": 6,
    "you will receive the letter which we wrote.": 6,
}


@pytest.fixture(scope="session")
def small_model(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("model")
    corpus = folder / "corpus.txt"
    corpus.write_text("".join(f"{line}\n" * times for line, times in SENTENCES.items()))
    build_model([corpus], folder / "small.lmdb")
    return folder / "small.lmdb"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch) -> Path:
    monkeypatch.setenv("SWIFTYPE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    # As if on another machine, so that no test reaches the clipboard of whoever runs it.
    monkeypatch.setenv("SSH_CONNECTION", "test")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XTERM_VERSION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def desk(small_model):
    """Opens an editor with no screen. Opening another closes the one before."""
    opened = []

    def open_desk(*arguments, **options):
        while opened:
            opened.pop().editor.close()
        opened.append(Desk(small_model, *arguments, **options))
        return opened[0]

    yield open_desk
    while opened:
        opened.pop().editor.close()


@pytest.fixture
def terminal(small_model):
    """Starts the real program in a pty. `swiftype` in a shell command gets the small model."""
    started = []

    def start(command, *, ready="small ·", **options):
        started.append(Terminal.running(command, small_model, **options))
        started[-1].wait_for(ready)
        return started[-1]

    yield start
    for each in started:
        each.close()
