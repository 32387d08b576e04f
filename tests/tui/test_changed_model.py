import shutil
from pathlib import Path

import pytest
from lsp.client import Client
from tui.pty_terminal import Terminal

SAVE, QUIT, CLOUD = "\x13", "\x11", "\x1bc"

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("first_keys", ["", CLOUD])
def test_the_editor_takes_up_a_model_that_is_copied_over_its_own(model_of, first_keys):
    model, other = model_of("hello world\n" * 5), model_of("many zebras graze\n" * 5)
    screen = Terminal.running("swiftype a.txt", model)
    try:
        screen.wait_for("model ·").send(f"{first_keys}hello w").wait_for("world")
        model.write_bytes(b"")
        screen.send("e saw ").wait_for("overwritten")
        shutil.copyfile(other, model)
        screen.send(f"many zeb\t{SAVE}{QUIT}")
        assert screen.exit_status() == 0
    finally:
        screen.close()
    assert Path("a.txt").read_text().strip() == "hello we saw many zebras"


def test_the_language_server_says_once_that_its_model_was_overwritten(model_of):
    model = model_of("hello world")
    with Client("-m", str(model)) as client:
        page = client.open("hello w")
        assert page.labels()[0] == "world"
        shutil.copyfile(model_of("many zebras graze"), model)
        for _ in range(2):
            page.type(" and w")
            assert page.labels() == []
        assert ["overwritten" in notice for notice in client.notices] == [True]
