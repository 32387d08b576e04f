"""The rows that the editor shows above its bar: the live cloud, and a build's progress."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from swiftype.explore.report.blocks import CloudWord
from swiftype.explore.report.terminal.bars import bar
from swiftype.explore.report.terminal.clouds import place_words
from swiftype.tui.editor import Editor
from swiftype.tui.explorer.background_build import BackgroundBuild
from swiftype.tui.explorer.colours import palette_of
from swiftype.tui.view.rows import Chunk, shortened, width_of
from swiftype.tui.view.themes import Look

_CLOUD_WORDS = 40
_WIDEST_CLOUD = 100


def cloud_rows(editor: Editor, look: Look, width: int, height: int) -> list[list[Chunk]]:
    """What may come next, the likeliest in the middle. A click accepts a word."""
    offers = [] if editor.document.has_selection else editor.likeliest(_CLOUD_WORDS)
    ranks = {offer.text: number for number, offer in enumerate(offers)}
    words = [CloudWord(offer.text, offer.probability) for offer in offers]
    margin = max(width - _WIDEST_CLOUD, 0) // 2
    rows = []
    for placed in place_words(words, width - 2 * margin, height, palette_of(look)):
        row, end = [], -margin
        for x, text, style, word in placed:
            accept = partial(editor.typing.accept, offers, ranks[word.text])
            row += [Chunk(" " * (x - end)), Chunk(text, style, partial(editor.perform, accept))]
            end = x + cell_len(text)
        rows.append(row)
    return [[Chunk("─" * width, palette_of(look).rule)], *rows]


def progress_row(
    build: BackgroundBuild, key: str, cancel: Callable[[], None], look: Look, width: int
) -> list[Chunk]:
    stage, done = build.progress
    left = build.seconds_left
    stage = "Stopping" if build.is_cancelled else stage
    time_left = "" if left is None else "{}:{:02} left".format(*divmod(round(left), 60))
    start = [Chunk("  Building "), Chunk(f"{shortened(build.name, 16)} ", look.strong)]
    end = [
        Chunk(f"{done:5.0%} {stage:<10}{time_left:<11}", look.faint),
        Chunk(f" {key} ", look.key, cancel),
        Chunk(" Cancel ", on_click=cancel),
    ]
    length = min(max(width - width_of([*start, *end]), 0), 60)
    filled = bar(done, length)
    rest = Chunk("─" * (length - len(filled)), look.faint)
    return [*start, Chunk(filled, look.accent), rest, *end]
