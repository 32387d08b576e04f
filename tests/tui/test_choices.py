"""What is chosen in the palette is in the settings file at the next start."""

from dataclasses import replace

import pytest

from swiftype.support.settings import Settings, load_settings


@pytest.fixture
def choose(desk, home):
    def run(keys, private=False, **flags):
        at = desk(path="a.txt", private=private)
        at.use_theme = lambda name: None
        at.editor.settings = replace(load_settings(), **flags)
        return at.keys(f"<ctrl+p>{keys}⏎").editor

    return run


@pytest.mark.parametrize(
    "keys, change",
    [
        ("change theme⏎light", {"theme": "light"}),
        ("switch model⏎de", {"model": ("de",)}),
        ("key presets⏎digits", {"key_preset": ("digits",)}),
        ("bar under", {"bar_position": "cursor"}),
        ("stop or start learning", {"learn": False}),
    ],
)
def test_a_choice_is_saved_and_no_flag_with_it(choose, keys, change):
    choose(keys, neural_model="from/flag", phrases=False)
    assert load_settings() == Settings(**change)


def test_a_model_file_is_saved_by_its_whole_path(choose, small_model):
    choose("switch model⏎also de")
    assert load_settings().model == (str(small_model), "de")


def test_a_private_run_writes_nothing(choose, home):
    editor = choose("bar under", private=True)
    assert (editor.settings.bar_position, list(home.iterdir())) == ("cursor", [])
    assert "until you quit" in editor.notice.text
