"""Katz, Witten-Bell and stupid back-off: on paper, and against their definitions."""

from collections import Counter, defaultdict
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_kneser_ney import count_ngrams
from samples import random_lines, random_text, stored_ngrams

from swiftype.build import build_model
from swiftype.build.count import corpus_counts, partitions
from swiftype.build.estimate import discounts
from swiftype.build.estimate.smoothing import METHODS
from swiftype.build.options import SMOOTHING_METHODS
from swiftype.model.errors import OptionError
from swiftype.model.ngram.model import NgramModel, probability_of
from swiftype.model.ngram.store.reader import Store

# Nine tokens: a 3, b 2, c 1 and the end 3. With <unk> there are five words.
TEXT = "a b\na b\na c\n"


def after(path, context):
    with closing(NgramModel(Store(path))) as model:
        found = model.after(tuple(reversed(context.split())))
        return {word: probability_of(found.cost(n)) for n, word in enumerate(model.vocabulary)}


def near(expected):
    return pytest.approx(expected, rel=2e-3)


def test_witten_bell_on_paper(model_of):
    path = model_of(TEXT, order=2, smoothing="witten-bell")
    # Four distinct tokens in nine: P(w) = (count + 4/5) / 13.
    assert after(path, "")["b"] == near(2.8 / 13)
    assert after(path, "")["<unk>"] == near(0.8 / 13)
    # Two distinct followers in three: P(w | a) = (count + 2 P(w)) / 5.
    assert after(path, "a")["b"] == near((2 + 2 * 2.8 / 13) / 5)
    assert after(path, "a")["a"] == near(2 * 3.8 / 13 / 5)


def test_stupid_backoff_on_paper(model_of):
    path = model_of(TEXT, order=3, smoothing="stupid-backoff")
    assert after(path, "")["b"] == near(2 / 9)
    assert after(path, "<s> a")["b"] == near(2 / 3)
    assert after(path, "a")["a"] == near(0.4 * 3 / 9)
    assert after(path, "<s> a")["a"] == near(0.4 * 0.4 * 3 / 9)


def test_katz_on_paper_where_the_corpus_is_too_small_for_good_turing(model_of):
    path = model_of(TEXT, order=2, smoothing="katz")
    # Each count gives up a half, so P(w) = (count - 0.5 + 2/5) / 9.
    assert after(path, "")["b"] == near(1.9 / 9)
    assert after(path, "a")["b"] == near(1.5 / 3)
    # The third that is left goes to a, the end and <unk>, which have 2.9, 2.9 and 0.4 ninths.
    assert after(path, "a")["a"] == near(2.9 / 6.2 / 3)


def test_katz_on_paper_with_good_turing(model_of):
    once = [f"x {word}" for word in "abcd"] + list("efghijklmnop")
    lines = once + ["x y", "q", "r", "s"] * 2 + ["t u"] * 3
    path = model_of("\n".join(lines), order=2, smoothing="katz")
    # 32 pairs are seen once, 8 twice, 3 three times and none four times. The highest limit that
    # works is 2: a count of one loses (1 - 16/32) * 32/23, and of two (2 - 9/8) * 32/23.
    assert after(path, "x")["a"] == near((1 - 16 / 23) / 6)
    assert after(path, "x")["y"] == near((2 - 28 / 23) / 6)
    # `t u` is trusted and alone, so one count is left for all other words.
    assert after(path, "t")["u"] == near(3 / 4)


def test_good_turing_frees_as_much_as_the_singletons_hold():
    n = [0, 1000, 300, 150, 90, 60, 40]
    taken = discounts.good_turing(n)
    assert taken[1] == pytest.approx(0.4 / 0.76)
    assert taken[6] == 0
    assert taken @ n == pytest.approx(1000)


def by_definition(lines, order, min_count, method):
    counts, _ = count_ngrams([(line, 1) for line in lines], order)
    words = {ngram[-1] for ngram in counts} | {"<unk>"}
    followers, count_counts = defaultdict(dict), defaultdict(Counter)
    for ngram, count in counts.items():
        followers[ngram[:-1]][ngram[-1]] = count
        count_counts[len(ngram) - 1][count] += 1

    def distribution(context):
        seen = followers[context]
        total = sum(seen.values())
        kept = {word: n for word, n in seen.items() if n >= min_count or not context}
        lower = distribution(context[1:]) if context else dict.fromkeys(words, 1 / len(words))
        if method == "stupid-backoff":
            lower = lower if context else dict.fromkeys(words, 1 / total)
            scaled = {word: p * (0.4 if kept else 1) for word, p in lower.items()}
            return scaled | {word: n / total for word, n in kept.items()}
        if method == "witten-bell":
            own = {word: n / (total + len(seen)) for word, n in kept.items()}
        else:
            table = discounts.good_turing([count_counts[len(context)][n] for n in range(7)])
            taken = {word: table[min(n, len(table) - 1)] for word, n in seen.items()}
            total += not any(taken.values())
            own = {word: (n - taken[word]) / total for word, n in kept.items()}
        left = 1 - sum(own.values())
        if method == "witten-bell" or not context:
            return {word: own.get(word, 0) + left * p for word, p in lower.items()}
        weight = left / (1 - sum(lower[word] for word in own))
        return {word: weight * p for word, p in lower.items()} | own

    return sorted(followers), distribution


@settings(max_examples=18)
@given(
    method=st.sampled_from(SMOOTHING_METHODS[1:]),
    seed=st.integers(0, 1000),
    order=st.integers(1, 5),
    min_count=st.integers(1, 3),
    part_positions=st.sampled_from([300, 1 << 20]),
    drops_singletons=st.booleans(),
)
def test_matches_the_definition(
    tmp_path_factory, method, seed, order, min_count, part_positions, drops_singletons
):
    folder, lines = tmp_path_factory.mktemp("build"), random_lines(seed)
    (folder / "text.txt").write_text("\n".join(lines))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(partitions, "PART_POSITIONS", part_positions)
        patch.setattr(corpus_counts, "SMALL_CORPUS_WORDS", 0 if drops_singletons else 10**6)
        options = {"order": order, "min_count": min_count, "smoothing": method}
        build_model(folder / "text.txt", folder / "m.lmdb", **options)
    contexts, distribution = by_definition(lines, order, min_count, method)
    for context in contexts[::37]:
        assert after(folder / "m.lmdb", " ".join(context)) == near(distribution(context))


@pytest.mark.slow
@pytest.mark.parametrize("method", ["katz", "witten-bell"])
@pytest.mark.parametrize("options", [{"vocabulary": 20}, {"max_size": "60kB"}, {"spread": True}])
def test_every_distribution_sums_to_one(model_of, method, options):
    path = model_of(random_text(1, 3000, 100), smoothing=method, **options)
    for context in sorted({ngram[:-1] for ngram in stored_ngrams(path)})[::197]:
        assert sum(after(path, " ".join(context)).values()) == near(1)


@pytest.mark.parametrize("method", ["kneser-ney", "katz", "witten-bell"])
@pytest.mark.parametrize("options", [{}, {"vocabulary": 1}])
def test_a_context_that_lists_every_word_sums_to_one(model_of, method, options):
    text = "a a\na <unk>\na a\nb c\n" if options else "a a\na <unk>\n"
    path = model_of(text, smoothing=method, pretokenized=True, **options)
    assert sum(after(path, "a").values()) == near(1)


def test_stupid_backoff_prunes_to_a_size(model_of):
    path = model_of(random_text(1, 3000, 100), smoothing="stupid-backoff", max_size="60kB")
    assert 50_000 < path.stat().st_size <= 60_000


def test_the_names_are_those_of_the_methods(model_of):
    assert tuple(METHODS) == SMOOTHING_METHODS
    with pytest.raises(OptionError, match="takes one of kneser-ney, katz"):
        model_of(TEXT, smoothing="laplace")
