"""The sources' steps as `explain` records them, and the constants that mix them."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swiftype import Predictor
from swiftype.model.weights import DocumentWeights, Weights, WordClassWeights

ROOT = Path(__file__).parents[2]
LETTER = (ROOT / "tests/fixtures/texts/en.txt").read_text("utf-8")[:3000]


@pytest.mark.parametrize("models", [["en"], ["en", "de"]])
def test_the_steps_end_at_what_is_suggested(models):
    @settings(max_examples=60)
    @given(st.integers(0, len(LETTER)), st.sampled_from(["", "q", " Recie", " teh", " Hausaufg"]))
    def check(end, typed):
        text = LETTER[:end] + typed
        explained = predictor.explain(text, phrases=True)
        assert [each[:4] for each in explained] == predictor.suggest(text, phrases=True)
        for each in explained:
            assert [*each.steps.values()][-1] == pytest.approx(each.probability, rel=1e-9)

    with Predictor(models, personal=True) as predictor:
        predictor.learn(LETTER)
        check()


def test_each_step_is_what_the_sources_up_to_it_would_give():
    def probability(**options):
        with Predictor(**options) as predictor:
            return {each.text: each.probability for each in predictor.suggest(text, 20)}["boat"]

    text = "We sold the boat. They liked the bo"
    with Predictor(personal=True) as predictor:
        predictor.learn("I row the boat.\n" * 5)
        steps = predictor.explain(text, k=1)[0].steps
    assert list(steps) == ["n-grams", "word classes", "personal", "document"]
    mute = DocumentWeights(1e15, (1e15,) * 3, (1e15,) * 3)
    no_classes = Weights(WordClassWeights(greatest_share=0), document=mute)
    assert steps["n-grams"] == pytest.approx(probability(weights=no_classes))
    assert steps["word classes"] == pytest.approx(probability(weights=Weights(document=mute)))
    with_personal = probability(personal=True, weights=Weights(document=mute))
    assert steps["personal"] == pytest.approx(with_personal)
    assert len(set(steps.values())) == 4


def test_a_second_models_word_is_explained_by_that_model():
    with Predictor(["en", "de"]) as both, Predictor("de") as german:
        (found,), (alone,) = (each.explain("Das ist ein schönes ", k=1) for each in (both, german))
    assert (found.text, found.model) == (alone.text, 1)
    assert found.steps == alone.steps | {"languages": found.probability}


def test_guesses_and_abbreviations_name_their_source():
    with Predictor("de", abbreviations={"mfg": "Mit Gruß"}) as german:
        texts = ("die Kaffeemaschinenrepa", "die Wohnnug", "mfg")
        last_steps = [[*german.explain(text, phrases=True)[0].steps][-1] for text in texts]
    assert last_steps == ["compounds", "corrections", "abbreviation"]


@pytest.mark.slow
def test_the_tool_finds_that_a_repetitive_text_wants_more_of_the_document(tmp_path):
    words = "ember pigeon ribbon cactus saddle tundra velvet walnut gravel mimic oyster".split()  # noqa: SIM905
    lines = (" ".join(random.Random(seed).choices(words, k=40)) for seed in range(6))
    (tmp_path / "a.txt").write_text("\n".join(lines))
    options = ["--only", "document.word_prior", "--rounds", "1"]
    command = [sys.executable, "-P", ROOT / "tools/fit_weights.py", tmp_path / "a.txt", *options]
    assert "document.word_prior = 500.0" in subprocess.check_output(command, text=True)
