from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tui.desk import seeded

from swiftype.editing.text import hard_wrap
from swiftype.editing.text.boundaries import GRAPHEME
from swiftype.editing.text.buffer import Position
from swiftype.editing.text.layout import cells, drawn, rows_of
from swiftype.model.text.tokeniser import count_words
from swiftype.tui.input.driver import InputSplitter
from swiftype.tui.viewport import Viewport

BITS = [
    "a",
    "word ",
    " ",
    "\t",
    "漢字",
    "e\u0301",
    "🇫🇮",
    "👨‍👩‍👧",
    "\x1b",
    "\x9b",
    "\u2028",
    "it's",
]
lines = st.lists(st.sampled_from(BITS), max_size=40).map("".join)
texts = st.lists(st.sampled_from([*BITS, "\n", "\r\n", "\r", "teh "]), max_size=30).map("".join)
KEYS = [
    *"th w,.)'⇥⇥⇥⏎",
    *("<f2>", "<shift+tab>", "<backspace>", "<delete>", "<ctrl+w>", "<ctrl+k>", "<ctrl+e>"),
    *("<left>", "<right>", "<up>", "<down>", "<end>", "<shift+up>", "<ctrl+shift+right>"),
    *("<ctrl+x>", "<ctrl+v>", "<ctrl+a>", "<ctrl+z>", "<ctrl+y>", "<ctrl+l>", "<escape>"),
    *("<ctrl+r>a⏎bb⏎a<escape>", "<ctrl+f>w⏎", "<ctrl+c>", "<alt+e>", "⏎- ", "i  "),
]


@pytest.mark.slow
@seeded
@given(texts, st.lists(st.sampled_from(KEYS), min_size=20, max_size=60), st.booleans())
def test_random_edits_undone_give_back_the_original_and_redone_the_result(desk, text, keys, wraps):
    at = desk(text + "|", wrap_column=20, auto_capitals=True, double_space_stop=True)
    at.editor.typing.kind = "mail" if wraps else "text"
    document = at.keys("".join(keys)).editor.document
    edited, steps = document.text, 0
    assert at.editor.index.words == count_words(edited)
    assert document.cursor.column <= len(document.line)
    while document.undo():
        steps += 1
    assert document.text == text
    assert not at.editor.draft.is_modified
    for _ in range(steps):
        document.redo()
    assert document.text == edited


@seeded
@given(lines, st.integers(4, 30))
def test_wrapping_loses_nothing_fits_and_splits_no_symbol(line, width):
    rows = rows_of(line, width)
    assert [s for row in rows for s in GRAPHEME.findall(row)] == GRAPHEME.findall(line)
    assert all(cells(row.removesuffix(" ")) <= width for row in rows)
    assert not any(c < " " or "\x7f" <= c < "\xa0" for row in rows for c in drawn(row))


@seeded
@given(st.lists(lines, min_size=1, max_size=12), st.integers(1, 8), st.data())
def test_the_cursor_is_always_brought_on_screen(text, height, data):
    viewport = Viewport(text, 10, height)
    for _ in range(3):
        row = data.draw(st.integers(0, len(text) - 1))
        cursor = Position(row, data.draw(st.integers(0, len(text[row]))))
        viewport.reveal(cursor)
        assert sum(row.holds(cursor) for row in viewport.visible()) == 1


@seeded
@given(st.lists(st.text("abc", min_size=1, max_size=12), min_size=1, max_size=30))
def test_filling_keeps_the_words_and_the_width(words):
    filled = hard_wrap.fill(words, 20)
    assert " ".join(filled).split() == words
    assert max(map(len, filled)) <= 20


@seeded
@given(st.lists(st.integers(0, 40), max_size=8))
def test_a_paste_is_whole_wherever_the_reads_fall(cuts):
    stream = "a\x1b[A\x1b[200~\x1b[31mred\x1b\x1b[0m\t\x1b[201~\x1bb\x1b\r\x1b"
    edges = [0, *sorted(cuts), len(stream)]
    splitter = InputSplitter()
    parts = [p for a, b in pairwise(edges) for p in splitter.feed(stream[a:b])]
    parts += [part for _ in range(3) for part in splitter.tick()]
    seen = "".join(
        p if isinstance(p, str) else f"<{p.key if hasattr(p, 'key') else p.text}>" for p in parts
    )
    assert seen == "a<up><\x1b[31mred\x1b\x1b[0m\t><alt+b><escape>\r<escape>"
