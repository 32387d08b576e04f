"""The partitioned, vectorised build against the definition."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_kneser_ney import PlainKneserNey
from samples import random_lines, random_text, stored_ngrams

from swiftype.build import build_model
from swiftype.build.count import corpus_counts, partitions
from swiftype.build.read import text_reader
from swiftype.model.ngram.model import NgramModel, probability_of
from swiftype.model.ngram.store.reader import Store


def probabilities(model, context):
    after = model.after(tuple(reversed(context)))
    return {
        word: probability_of(after.cost(number)) for number, word in enumerate(model.vocabulary)
    }


def test_values_worked_out_on_paper(model_of):
    # Too small for discounts, so they are 0.5, 1 and 1.5. Distinct words before: a 1, b 1, c 1,
    # the end 2. So P(b) = 0.5/5 + (2.5/5)/5 = 0.2, and P(b | a) = (2 - 1)/3 + (1.5/3) * 0.2.
    with closing(NgramModel(Store(model_of("a b\na b\na c\n", order=2)))) as model:
        assert probabilities(model, ())["b"] == pytest.approx(0.2, rel=1e-3)
        assert probabilities(model, ())["<unk>"] == pytest.approx(0.1, rel=1e-3)
        assert probabilities(model, ("a",))["b"] == pytest.approx(1 / 3 + 0.1, rel=1e-3)
        assert probabilities(model, ("a",))["a"] == pytest.approx(0.1, rel=1e-3)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 1000),
    order=st.integers(1, 7),
    min_count=st.integers(1, 3),
    weight=st.sampled_from([1, 4]),
    part_positions=st.sampled_from([90, 400, 1 << 20]),
    drops_singletons=st.booleans(),
)
def test_matches_the_definition(
    tmp_path_factory, seed, order, min_count, weight, part_positions, drops_singletons
):
    folder = tmp_path_factory.mktemp("build")
    first, second = random_lines(seed, 200), random_lines(seed + 1, 100)
    (folder / "first.txt").write_text("\n".join(first))
    (folder / "second.txt").write_text("\n".join(second))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(partitions, "PART_POSITIONS", part_positions)
        patch.setattr(text_reader, "PIECE_CHARACTERS", 500)
        patch.setattr("swiftype.build.tokenise.corpus.LARGEST_BATCH", 900)
        patch.setattr(corpus_counts, "SMALL_CORPUS_WORDS", 0 if drops_singletons else 10**6)
        options = {"order": order, "min_count": min_count, "weights": {"second": weight}}
        summary = build_model(sorted(folder.iterdir()), folder / "m.lmdb", **options)

    lines = [(line, 1) for line in first] + [(line, weight) for line in second]
    plain = PlainKneserNey(lines, order, min_count)
    kept = {ngram: n for ngram, n in plain.counts.items() if n >= min_count or len(ngram) == 1}
    stored = stored_ngrams(folder / "m.lmdb")
    assert {ngram: count for ngram, (count, _) in stored.items() if count} == kept
    assert sum(summary.ngrams_seen) == len(plain.counts) + 1
    with closing(NgramModel(Store(folder / "m.lmdb"))) as model:
        for context in sorted({ngram[:-1] for ngram in plain.counts})[::23]:
            expected = {word: plain.probability(context, word) for word in plain.words}
            assert probabilities(model, context) == pytest.approx(expected, rel=2e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"min_count": 3}, {"vocabulary": 20}, {"max_size": "60kB"}, {"spread": True}]
)
def test_every_distribution_sums_to_one(model_of, options):
    path = model_of(random_text(1, 3000, 100), **options)
    with closing(NgramModel(Store(path))) as model:
        for context in sorted({ngram[:-1] for ngram in stored_ngrams(path)})[::97]:
            assert sum(probabilities(model, context).values()) == pytest.approx(1, abs=2e-3)


def test_equal_weights_change_nothing(model_of):
    text = random_text(2)
    assert model_of(text, weights={"text": 7}).read_bytes() == model_of(text).read_bytes()
