import re
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as some
from lsprotocol import types
from markdown_it import MarkdownIt

from swiftype.editing.text.buffer import Fragment, Position
from swiftype.editing.text.markdown_code import MarkdownCode
from swiftype.lsp.client_document import ClientDocument
from swiftype.lsp.positions import Positions

TEXTS = some.text("ab \né😀\u2028", max_size=12)
OFFSETS = some.integers(0, 60)
MARKDOWN = some.lists(
    some.sampled_from(["\n", "\n", "\n\n", "```", "~~~", "    ", "  ", "- ", "1. ", "> ", "word"]),
    max_size=25,
).map("".join)


def place(text, offset):
    return Fragment.of(text[:offset]).end_from(Position(0, 0))


def edited(document, text, a, b, new):
    document.follow(place(text, a), place(text, b), new)
    return text[: min(a, b)] + new + text[max(a, b) :]


@given(TEXTS, some.lists(some.tuples(OFFSETS, OFFSETS, TEXTS), max_size=6))
def test_the_mirror_holds_the_clients_text(text, changes):
    document = ClientDocument(text)
    for change in changes:
        text = edited(document, text, *change)
        assert document.lines == text.split("\n")


@given(
    some.text("aé€😀\ud83d", max_size=8),
    some.sampled_from(["utf-8", "utf-16", "utf-32"]),
    some.sampled_from([1, 700]),
    some.lists(some.integers(0, 30), max_size=4),
)
def test_a_position_falls_on_the_last_character_that_starts_by_it(piece, encoding, times, places):
    def width(character):
        code = ord(character)
        utf8 = 1 + (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF)
        return {"utf-8": utf8, "utf-16": 1 + (code > 0xFFFF), "utf-32": 1}[encoding]

    positions, line = Positions(encoding), piece * times
    for number, units in enumerate(place * times for place in places):
        line = "😀" * (number == 2) + line
        starts = list(accumulate(map(width, line), initial=0))
        column = positions.from_client([line], types.Position(0, units)).column
        assert starts[column] == max(start for start in starts if start <= units)
        assert positions.to_client(line, [column]) == [starts[column]]
        assert positions.to_client(line, [0, len(line)]) == [0, starts[-1]]


@pytest.mark.parametrize(
    "marked",
    [
        "Run `git com✗mit` and ✓ then ``a ` b ✗`` ✓ or \\` ✓",
        "Still open: `git ✗\n\n✓",
        "A span `that is\nwrapped ✗` ends ✓",
        "- a stray ` ✗\n- the next item ✓",
        "✓\n```py✗\n✗\n\n~~~\n✗\n```\n✓",
        "````\n```\n✗\n````\n```a``` ✓",
        "Text\n    goes on ✓\n\n    ✗\n\n\t✗\n✓",
        "1. item\n\n    more ✓\n\n    ```\n    ✗\n    ```\n\n        ✗",
        "    a stray ` ✗\n✓",
        "> ```\n> ✗\n\n✓",
        "---\ntitle: ✗\n---\n✓",
        "---\n✓",
    ],
)
def test_where_markdown_is_code(marked):
    document = ClientDocument(re.sub("[✓✗]", "", marked))
    code = MarkdownCode(document)
    for number, mark in enumerate(re.finditer("[✓✗]", marked)):
        document.move(place(document.text, mark.start() - number))
        assert code.holds_cursor() == (mark[0] == "✗"), marked[: mark.end()]


@given(MARKDOWN, some.lists(some.tuples(OFFSETS, OFFSETS, MARKDOWN, some.booleans()), max_size=4))
def test_code_blocks_are_those_of_a_fresh_parse(text, changes):
    document, parser = ClientDocument(text), MarkdownIt("commonmark")
    code = MarkdownCode(document)
    for *change, has_time in changes:
        text = edited(document, text, *change)
        while has_time and code.is_behind:
            code.catch_up()
        for row, line in reversed(list(enumerate(document.lines))):
            tokens = parser.parse("\n".join([*document.lines[:row], line + "x"]))
            is_code = any(t.tag == "code" and t.map[1] > row for t in tokens)
            document.move(Position(row, len(line)))
            may_be_span = any(t.type != "fence" and "`" in t.content for t in tokens)
            assert code.holds_cursor() == is_code or (may_be_span and not is_code), (text, row)
