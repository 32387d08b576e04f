"""The panels and the editor's link to them, in a real pty."""

import os
import zipfile
from pathlib import Path

import pytest
from tui.pty_terminal import Terminal

from swiftype.build.arpa.exporting import export_arpa
from swiftype.build.arpa.importing import import_arpa
from swiftype.tui.explorer.background_build import BackgroundBuild

CORPUS, PALETTE, SAVE, QUIT, ESCAPE = "\x14", "\x10", "\x13", "\x11", "\x1b"
WHY, LOOK_UP, CLOUD = "\x1bw", "\x1bl", "\x1bc"
BUILD = f"{PALETTE}build a model\r"

pytestmark = pytest.mark.slow


@pytest.fixture
def start(model):
    started = []

    def start(size=(80, 24), **environment):
        started.append(Terminal.running("swiftype a.txt", model, size, **environment))
        return started[-1].wait_for("small ·")

    yield start
    for each in started:
        each.close()


def test_keys_sent_in_one_burst_reach_the_panels_and_the_text_in_order(start):
    screen = start().send(f"one {CORPUS}2/walk\r\x1b[B\rqtwo {CORPUS}")
    screen.wait_for("times, rank").send(f"{CORPUS}three{SAVE}{CORPUS}{QUIT}")
    assert screen.exit_status() == 0
    assert Path("a.txt").read_text().strip() == "one two three"


@pytest.mark.parametrize(("size", "colours"), [((80, 24), {"NO_COLOR": "1"}), ((200, 60), {})])
def test_the_mouse(start, size, colours):
    screen = start(size, **colours).send(CORPUS).wait_for("Esc editor")
    screen.click("Top n-grams").wait_for("garden").click("stop words").wait_for("● stop words")
    screen.wait_for(lambda: " 1 the " not in screen.text).click("garden").wait_for("times, rank")
    screen.click("Top n-grams").wait_for("garden")
    screen.send("\x1b[<65;40;10M" * 20).wait_for(" 70 ")  # The wheel.
    screen.click("editor").wait_for("small ·")


def test_why_and_look_up_start_from_the_cursor(start, oracles):
    screen = start().send(f"the of gard{WHY}").wait_for("the of garden")
    screen.send(f"qen{LOOK_UP}").wait_for(f"{oracles[None].ngrams(1)['garden']} times")


def test_the_live_cloud_follows_the_typing_and_takes_clicks(start):
    screen = start().send(f"the {CLOUD}").wait_for("walking").wait_for("garden")
    screen.send("wal").wait_for(lambda: "garden" not in screen.text and "walking" in screen.text)
    screen.click("walking").wait_for("the walking")
    screen.send(CLOUD).wait_for(lambda: "────" not in screen.text)


def test_building_a_model_and_typing_with_it(start, home):
    with zipfile.ZipFile("notes.zip", "w") as archive:
        archive.writestr("de_DE/a.txt", "Die Zauberflöte spielt.\n" * 3)
        archive.writestr("en_US/a.txt", "The xylophone plays.\n")
        archive.writestr("prod.env", "PASS=quorvath\n")
    screen = start().send(f"{BUILD}nowhere\r").wait_for("No such file")
    screen.send(f"{BUILD}notes.zip\r").wait_for("en_US").send("de\r")
    screen.wait_for("Typing with notes, built from 9 words. Left out: 1 file of secrets")
    screen.send("Die Z").wait_for("Zauberflöte")
    screen.send(f"\t{LOOK_UP}c").wait_for("a.txt:3")
    assert os.listdir(home / "models") == ["notes.lmdb"]  # noqa: PTH208


def test_escape_cancels_a_build_and_leaves_no_litter(start, home):
    os.mkfifo("endless")
    screen = start().send(f"{BUILD}endless\r").wait_for("Building endless")
    screen.send(ESCAPE).wait_for(lambda: "Stopping" in screen.text or "cancelled" in screen.text)
    Path("endless").write_text("some words\n")
    screen.wait_for("The build was cancelled").wait_for("small ·")
    assert list((home / "models").iterdir()) == []


def test_a_build_never_takes_the_name_of_another_model(tmp_path):
    (tmp_path / "en.txt").write_text("some words")
    names = []
    for _ in range(2):
        build = BackgroundBuild(tmp_path / "en.txt", None, False, lambda: None)
        build.wait()
        names.append(build.name)
    assert names == ["en-2", "en-3"]


def test_an_imported_model_types_and_says_why_it_has_no_panels(model, tmp_path):
    export_arpa(model, tmp_path / "small.arpa")
    import_arpa(tmp_path / "small.arpa", tmp_path / "small.lmdb")
    screen = Terminal.running("swiftype a.txt", tmp_path / "small.lmdb")
    try:
        screen.wait_for("small ·").send(f"the gard{CORPUS}").wait_for("no corpus figures")
        screen.send(f"{WHY}{LOOK_UP}{CLOUD}\t{SAVE}{QUIT}")
        assert screen.exit_status() == 0
        assert Path("a.txt").read_text().startswith("the garden")
    finally:
        screen.close()
