import shutil
from pathlib import Path

import pytest
from lsp.client import Client
from tui.desk import Desk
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


@pytest.mark.parametrize("is_the_same", [True, False])
@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_the_bar_returns_with_no_key_once_the_file_is_whole(model_of, put, is_the_same):
    text = "hello world\nmany zebras graze\n" * 5
    model = model_of(text)
    good = shutil.copyfile(model if is_the_same else model_of(text * 2), "good.lmdb")
    screen = Terminal.running("swiftype a.txt", model)
    try:
        screen.wait_for("model ·").send("hello w").wait_for("world")
        model.write_bytes(b"")
        screen.send("e saw many zeb").wait_for("many zeb").wait_for("Suggestions return")
        put(good, model)
        screen.wait_for("zebras")
    finally:
        screen.close()


def test_keys_do_not_try_the_same_broken_file_again(model_of, monkeypatch):
    model, tries = model_of("hello world"), []
    at = Desk(model)
    use_model = at.editor.use_model
    monkeypatch.setattr(at.editor, "use_model", lambda paths: use_model(tries.append(1) or paths))
    model.write_bytes(b"")
    assert [at.keys(key).bar for key in "hello"] == [[]] * 5
    assert len(tries) == 1
    at.editor.close()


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
