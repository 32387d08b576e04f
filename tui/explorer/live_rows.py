"""The rows that the editor shows above its bar: the live cloud, and a build's progress."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from swiftype.explore.report.blocks import CloudWord
from swiftype.explore.report.terminal.bars import bar
from swiftype.explore.report.terminal.clouds import place_words
from swiftype.tui.editor import Editor
from swiftype.tui.explorer.background_build import Build
from swiftype.tui.explorer.colours import palette_of
from swiftype.tui.view.rows import Piece, shortened, width_of
from swiftype.tui.view.themes import Look

_CLOUD_WORDS = 40
_WIDEST_CLOUD = 100


def cloud_rows(editor: Editor, look: Look, width: int, height: int) -> list[list[Piece]]:
    """What may come next, the likeliest in the middle. A click accepts a word."""
    offers = [] if editor.document.has_selection else editor.likeliest(_CLOUD_WORDS)
    choices = {offer.text: number for number, offer in enumerate(offers)}
    words = [CloudWord(offer.text, offer.probability) for offer in offers]
    margin = max(width - _WIDEST_CLOUD, 0) // 2
    rows = []
    for placed in place_words(words, width - 2 * margin, height, palette_of(look)):
        row, end = [], -margin
        for x, text, style, word in placed:
            accept = partial(editor.typist.accept, offers, choices[word.text])
            row += [Piece(" " * (x - end)), Piece(text, style, partial(editor.perform, accept))]
            end = x + cell_len(text)
        rows.append(row)
    return [[Piece("─" * width, palette_of(look).rule)], *rows]


def progress_row(
    build: Build, key: str, cancel: Callable[[], None], look: Look, width: int
) -> list[Piece]:
    stage, done = build.progress
    left = build.seconds_left
    state = "Stopping" if build.is_cancelled else stage
    time_left = "" if left is None else "{}:{:02} left".format(*divmod(round(left), 60))
    start = [Piece("  Building "), Piece(f"{shortened(build.name, 16)} ", look.strong)]
    end = [
        Piece(f"{done:5.0%} {state:<10}{time_left:<11}", look.faint),
        Piece(f" {key} ", look.key, cancel),
        Piece(" Cancel ", on_click=cancel),
    ]
    length = min(max(width - width_of([*start, *end]), 0), 60)
    filled = bar(done, length)
    rest = Piece("─" * (length - len(filled)), look.faint)
    return [*start, Piece(filled, look.accent), rest, *end]
