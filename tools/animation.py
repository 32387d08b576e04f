"""Make the README's animation from the real editor in a pty. Needs the `test` extra.

python tools/animation.py [MODEL [FILE.gif [SENTENCE]]]

A simulated typist reads the bar off the screen, and takes a word as soon as it is there.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from screenshots import BACKDROP, CELL_HEIGHT, FONT_SIZE, FONTS, MARGIN, ROOT, editor, picture

SENTENCE = "Thank you so much for your help, and sorry for the inconvenience."
SIZE = (80, 8)
SAVE = "\x13"
ACCEPT_KEYS = {"Tab": "\t", "F2": "\x1bOQ", "F3": "\x1bOR", "F4": "\x1bOS", "F5": "\x1b[15~"}
# How long a frame stays, in milliseconds: before a letter, before an accept, and at the end.
LETTER, ACCEPT, END = 260, 700, 3000
QUIET_SECONDS = 0.4  # With no output for this long, the frame is whole.
COLOURS = 48


def next_key(screen, written: str, sentence: str) -> tuple[str, str]:
    """The key's name, and the text after it. `written` may end in an automatic space."""
    typed = written if sentence.startswith(written) else written.rstrip()
    start = typed.rfind(" ") + 1
    bar = re.split(rf" ({'|'.join(ACCEPT_KEYS)}) ", " ".join(screen.display[-3:-1]))
    takes = [
        (key, f"{typed[:start]}{word.strip()} ")
        for key, word in zip(bar[1::2], bar[2::2], strict=True)
        if re.match(rf"{re.escape(word.strip())}(?![\w'])", sentence[start:])
        and len(word.strip()) > len(typed) - start
    ]
    if takes:
        return max(takes, key=lambda take: len(take[1]))
    character = sentence[len(typed)]
    return character, typed + character + " " * (typed != written)


def frames(model: str, sentence: str) -> Iterator[tuple[Image.Image, int]]:
    written, pressed = "", []
    with editor(model, SIZE) as (terminal, letter):
        while True:
            while output := terminal.receive(QUIET_SECONDS):
                terminal.draw(output)
            frame = _with_keys(picture(terminal.screen), pressed)
            if written.rstrip() == sentence:
                break
            key, written = next_key(terminal.screen, written, sentence)
            yield frame, ACCEPT if key in ACCEPT_KEYS else LETTER
            pressed.append(key)
            terminal.send(ACCEPT_KEYS.get(key, key)).wait_for(written.rstrip())
        yield frame, END
        terminal.send(SAVE).wait_for("Saved")
        if letter.read_text("utf-8") != sentence:
            sys.exit(f"The keys wrote another text: {letter.read_text('utf-8')!r}")
    print(f"{len(pressed)} keys for {len(sentence)} characters: {' '.join(pressed)}")


def _with_keys(screen: Image.Image, pressed: list[str]) -> Image.Image:
    """Add a strip that shows the keys so far."""
    image = Image.new("RGB", (screen.width, screen.height + CELL_HEIGHT + MARGIN), BACKDROP)
    image.paste(screen)
    draw = ImageDraw.Draw(image)
    font = ImageFont.truetype(FONTS / "DejaVuSansMono.ttf", FONT_SIZE * 3 // 4)
    x, top = MARGIN, screen.height
    for key in pressed:
        width = int(draw.textlength(key, font)) + 12
        paper, ink = ("#7fb4ff", BACKDROP) if key in ACCEPT_KEYS else ("#3f424b", "#dde1ea")
        draw.rounded_rectangle((x, top, x + width, top + CELL_HEIGHT), 5, paper)
        draw.text((x + width / 2, top + CELL_HEIGHT / 2), key, ink, font, anchor="mm")
        x += width + 5
    return image


def save(images: list[Image.Image], durations: list[int], path: Path) -> None:
    """With one palette for all frames, each stores only what has changed."""
    width, height = images[0].size
    sheet = Image.new("RGB", (width, height * len(images)))
    for index, image in enumerate(images):
        sheet.paste(image, (0, height * index))
    palette = sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    chosen_model = sys.argv[1] if len(sys.argv) > 1 else "en"
    target = Path(sys.argv[2]) if len(sys.argv) > 2 else ROOT / "docs" / "images" / "typing.gif"
    shown = list(frames(chosen_model, sys.argv[3] if len(sys.argv) > 3 else SENTENCE))
    save([image for image, _ in shown], [duration for _, duration in shown], target)
    print(f"{target}: {target.stat().st_size // 1000} KB")
