import asyncio
import random

import pytest

from swiftype.tui.app import SwiftypeApp
from swiftype.tui.prompts import Key
from swiftype.tui.view.rows import Rows

TEXT = "we recieve 漢字\t🇫🇮 e\u0301 \x1b[2J x[/bold] " * 8 + "\r\n\n- as soon|"
CHARACTERS = 'hearfyn1  ,."漢\u0301\u200d'
# These leave the editor's screen, or use the disk.
LEFT_OUT = {"quit", "abort", "corpus", "save", "save_as", "open", "palette", "help", "model"}
LEFT_OUT |= {"why", "look_up", "build", "key_presets"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("size", [(80, 24), (40, 10), (9, 4)])
def test_any_state_draws_within_the_screen_and_sends_no_control_code(desk, small_model, size, seed):
    chooser = random.Random(seed)
    options = {
        "suggestions": chooser.randint(1, 9),
        "key_preset": ("standard", ("no-chords", "digits"))[seed % 2],
        "bar_position": ("bottom", "cursor")[seed % 2],
    }
    editor = desk(TEXT, **options).editor
    commands = sorted(set(editor.keymap.commands) - LEFT_OUT)

    def act():
        kind = chooser.random()
        if kind < 0.5:
            character = chooser.choice(CHARACTERS)
            editor.press(Key(character, character))
        elif kind < 0.7 or editor.prompt:
            editor.press(Key(chooser.choice(["enter", "tab", "escape", "left", "down", "ctrl+w"])))
        else:
            editor.run(chooser.choice(commands))

    async def run():
        app = SwiftypeApp(editor, str(small_model))
        async with app.run_test(size=size):
            for _ in range(150):
                act()
                app.on_resize()
                app.on_idle()
                for widget in app.query(Rows):
                    for y in range(widget.size.height):
                        strip = widget.render_line(y)
                        assert strip.cell_length == size[0]
                        assert all(c >= " " and not "\x7f" <= c < "\xa0" for c in strip.text)
                assert 0 <= app.cursor_position.x < size[0]

    asyncio.run(run())
