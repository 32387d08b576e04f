"""Word classes and neighbours, on a language whose classes are known."""

import random
from contextlib import closing

import pytest
from samples import bar

from swiftype import Predictor
from swiftype.build import build_model
from swiftype.build.read import corpus, text_reader
from swiftype.explore.queries.similar_words import SimilarWords
from swiftype.model.errors import CorpusError
from swiftype.model.ngram.store.reader import Store
from swiftype.model.sources.word_classes import classes_of
from swiftype.model.weights import WordClassWeights

STEMS = [first + second for first in "bdgklm" for second in "aeiou"]
ADJECTIVES, NOUNS, VERBS = ([stem + ending for stem in STEMS] for ending in ("ish", "ton", "zed"))


def sentences():
    """`the baish baton bazed`, but no adjective ever meets a noun that starts with its letter."""
    lots = random.Random(0)
    for _ in range(4000):
        adjective, noun, verb = map(lots.choice, (ADJECTIVES, NOUNS, VERBS))
        if adjective[0] != noun[0]:
            yield f"{lots.choice(['the', 'a'])} {adjective} {noun} {verb} {lots.choice(VERBS)}\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    (folder / "text.txt").write_text("".join(sentences()))
    build_model(folder / "text.txt", folder / "plain.lmdb")
    build_model(folder / "text.txt", folder / "grouped.lmdb", word_classes=True)
    return folder


@pytest.mark.slow
def test_classes_predict_what_no_ngram_has(folder):
    with Predictor(folder / "plain.lmdb") as plain, Predictor(folder / "grouped.lmdb") as grouped:
        assert not set(bar(plain, "the baish b")) & set(NOUNS)
        assert set(bar(grouped, "the baish b")) <= set(NOUNS)


@pytest.mark.parametrize("history", [("<s>",), ("baish", "the"), ("unheard", "of")])
def test_the_mix_sums_to_one(folder, history):
    with Predictor(folder / "grouped.lmdb") as predictor:
        model = predictor.model
        scorer = classes_of(model).after(history, WordClassWeights())
        total = sum(scorer.adjusted(w, model.frequency(n)) for n, w in enumerate(model.vocabulary))
    assert total == pytest.approx(1, abs=1e-3)


def test_explain_says_what_the_classes_add(folder):
    with Predictor(folder / "grouped.lmdb") as predictor:
        text = "the baish bat"
        (found,) = predictor.explain(text, 1)
    assert found.steps["word classes"] > 2 * found.steps["n-grams"]


def test_the_model_does_not_depend_on_batches(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(text_reader, "PIECE_CHARACTERS", 9000)
    monkeypatch.setattr("swiftype.build.tokenise.corpus.LARGEST_BATCH", 9000)
    assert corpus.LARGEST_BATCH > (folder / "text.txt").stat().st_size > 5 * 9000
    build_model(folder / "text.txt", tmp_path / "again.lmdb", word_classes=True)
    assert (tmp_path / "again.lmdb").read_bytes() == (folder / "grouped.lmdb").read_bytes()


def test_classes_follow_a_narrowed_vocabulary(folder, tmp_path):
    kept = ["the", "baish", *NOUNS[:3], *VERBS[:5]]
    build_model(folder / "text.txt", tmp_path / "m.lmdb", word_classes=True, word_list=kept)
    with Predictor(tmp_path / "m.lmdb") as predictor:
        assert set(bar(predictor, "the baish b", k=3)) == set(NOUNS[:3])


def test_a_tiny_text_is_refused(model_of):
    with pytest.raises(CorpusError, match="too few words to group"):
        model_of("a b c\n", word_classes=True)


def test_the_built_in_model_has_classes(english):
    entry = classes_of(english.model).entry
    assert entry("tuesday")[1] == entry("thursday")[1] != entry("quickly")[1]


def test_neighbours_are_of_the_same_kind(folder):
    with closing(Store(folder / "plain.lmdb")) as store:
        neighbours = SimilarWords(store)
        for kind in (ADJECTIVES, NOUNS):
            words, likeness = zip(*neighbours.of(store.vocabulary.find(kind[0]), 20), strict=True)
            assert set(map(store.vocabulary.spelling, words)) <= set(kind[1:])
            assert 1 > likeness[0] >= likeness[-1] > 0
