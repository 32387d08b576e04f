import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import stored_ngrams

from swiftype.build import build_model
from swiftype.model.text.cursor import read_cursor
from swiftype.model.text.sentences import line_tokens
from swiftype.model.text.tokeniser import get_tokeniser

ENGLISH = get_tokeniser("en")
PIECES = [
    *[
        "the",
        "The",
        "Dr",
        "e.g.",
        "etc",
        "I",
        "don’t",
        "É",
        "e\u0301",
        "ß",
        "İ",
        "я",
        "3",
        "www.a.b",
    ],
    *[" ", " ", " ", "\t", "\u00a0", "\u2028", "\x00", "\x1c", "👨‍👩‍👧", "...", "<s>"],
    *".,!?\"'()-—@#/:_;]”…",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=25).map("".join)
lines = texts.map(lambda text: text.replace("\n", " ").replace("\r", " "))


def spelled(text):
    return " ".join(token.spelling for token in line_tokens(text, ENGLISH))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("end.Start this/that one,two", "end . <s> start this / that one , two"),
        ("wait...what? Wait... What", "wait … what ? <s> wait … <s> what"),
        ("Don’t re-read it - ever", "don't re - read it — ever"),
        ("ask Dr. Lee, e.g. today", "ask dr ․ lee , e ․ g ․ today"),
        ("so do I. Pens etc. Then etc. too", "so do i . <s> pens etc ‧ <s> then etc ‧ too"),
        ('"Why?" she said. "Go."', "“ why ?” she said . <s> “ go ."),
        ("$3.50 at 9pm, 1,000 mp3s", "$ <num> at <num> , <num> <num>"),
        ("(https://a.example/x?y=1). me@example.com", "( <link> ) . <s> <link>"),
        ("@ann #rain 👨‍👩‍👧 ok", "<handle> <tag> <emoji> ok"),
        ("Straße STRASSE Ёлка", "straße strasse ёлка"),
        ("a \x1b[1;31mred\x1b[0m word", "a red word"),
        ("a" * 65, "<unk>"),
    ],
)
def test_tokens(text, tokens):
    assert spelled(text) == tokens


@settings(max_examples=300)
@given(lines)
def test_no_rule_looks_across_a_space(line):
    by_chunk = [token for chunk in line.split(" ") for token in ENGLISH.cut(chunk)]
    assert ENGLISH.cut(line) == by_chunk


@pytest.mark.slow
@settings(max_examples=15)
@given(st.lists(lines, min_size=10, max_size=30))
def test_the_corpus_is_cut_as_keystrokes_are(tmp_path_factory, some_lines):
    some_lines = ["plain words " * 200, *some_lines]
    folder = tmp_path_factory.mktemp("cut")
    (folder / "a.txt").write_text("\n".join(some_lines), "utf-8", newline="")
    build_model([folder / "a.txt"], folder / "m.lmdb", order=2, language="en")
    expected = Counter()
    for tokens in (
        ["<s>", *spelled(line).split(" "), "<s>"] for line in some_lines if spelled(line)
    ):
        expected.update(itertools.pairwise(tokens))
    stored = stored_ngrams(folder / "m.lmdb")
    assert {ngram: count for ngram, (count, _) in stored.items() if len(ngram) == 2} == expected


@pytest.mark.parametrize(
    ("text", "history"),
    [
        ("One. Two three ", "three two <s>"),
        ("a line that is long enough to be wrapped as soon\nas ", "as soon as wrapped"),
        ("> a line that is long enough to be wrapped as soon\r\n> ", "soon as wrapped be"),
        ("a line that is long enough to be wrapped as soon\n\nas ", "as <s>"),
        ("a line that is long enough to be wrapped as soon\n- as ", "as — <s>"),
        ("Dear Ann,\n", "<s>"),
        ("Heading\nThe ", "the <s>"),
    ],
)
def test_history(text, history):
    assert read_cursor(text, ENGLISH, 4).place.history == tuple(history.split())
