"""Added words with digits and marks in them."""

import pytest
from samples import bar

from swiftype import Predictor
from swiftype.model.personal.transfer import export_text, import_text

STARTS = {
    "log4j": ["log", "log4", "(log4"],
    "Node.js": ["Nod", "Node.", "node.j"],
    "C++": ["C", "c+"],
    "e-mail": ["e-", "e-m"],
    "snake_case": ["snak", "snake_", "`snake_c"],
    ".NET": [".N"],
    "Wi-Fi": ["wi-"],
}


@pytest.fixture
def predictor():
    with Predictor(personal=True) as predictor:
        yield predictor


@pytest.mark.parametrize("name", STARTS)
def test_from_adding_to_blocking(predictor, name):
    def offered():
        return {name in bar(predictor, f"We use {start}") for start in STARTS[name]}

    store = predictor.personal
    store.add([name])
    assert offered() == {True}
    assert store.entries() == [(name, 0, "added")]
    exported = export_text(store)
    assert predictor.forget(name.upper())
    assert (offered(), store.entries()) == ({False}, [])
    assert import_text(store, exported, "export") == 1
    assert offered() == {True}
    store.block([name])
    assert offered() == {False}


def test_it_replaces_all_that_was_typed_of_it(predictor):
    predictor.personal.add(["Node.js", ".NET"])
    first = predictor.explain("We use (node.j")[0]
    assert (first.text, first.start, list(first.steps)) == ("Node.js", 8, ["personal"])
    for text in ("It is done.", "Wait .", "done.N", "see www.nod", "ann@node.", "#nod"):
        assert {"Node.js", ".NET"}.isdisjoint(bar(predictor, text))


def test_its_parts_neither_bring_it_back_nor_go_with_it(predictor):
    predictor.learn("Read the log. Keep a log.")
    predictor.personal.block(["well-known"])
    assert "known" not in bar(predictor, "a well-kn")
    assert "known" in bar(predictor, "it is kn")
    assert not predictor.forget("log4j")
    assert predictor.personal.entries("log")
