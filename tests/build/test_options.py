import pytest
from samples import bar, random_lines, random_text, stored_ngrams

from swiftype import Predictor
from swiftype.build import build_model
from swiftype.build.count import corpus_counts
from swiftype.model.errors import OptionError, SwiftypeError


def words_of(path):
    return {ngram[0] for ngram in stored_ngrams(path) if len(ngram) == 1} - {"<s>", "<unk>"}


def numbered_lines(count):
    return [f"line {''.join('abcdefghij'[int(digit)] for digit in str(n))}x" for n in range(count)]


def test_one_sentence_builds(model_of):
    with Predictor(model_of("Small steps still count.")) as predictor:
        assert bar(predictor, "small steps ")[0] == "still"


def test_a_large_corpus_drops_singletons_by_default(model_of, monkeypatch):
    def least_count(path):
        return min(count for ngram, (count, _) in stored_ngrams(path).items() if len(ngram) > 1)

    assert least_count(model_of(random_text(1))) == 1
    monkeypatch.setattr(corpus_counts, "SMALL_CORPUS_WORDS", 100)
    assert least_count(model_of(random_text(1))) == 2


@pytest.mark.parametrize(
    ("vocabulary", "kept"), [(1, "a"), ("2", "ab"), ("60%", "a"), ("90%", "ab")]
)
def test_vocabulary(model_of, vocabulary, kept):
    assert words_of(model_of("a a a b a a b c a b", vocabulary=vocabulary)) == set(kept)


def test_a_word_that_is_left_out_does_not_join_its_neighbours(model_of):
    assert ("left", "right") not in stored_ngrams(
        model_of("left odd right\n", word_list=["left", "right"])
    )


def test_block_list(model_of, tmp_path):
    (tmp_path / "block.txt").write_bytes(b"\xef\xbb\xbfTurnip\r\n# not turtle\r\n")
    path = model_of("one turnip soup\n" * 5 + "one turtle\n", block_list=tmp_path / "block.txt")
    with Predictor(path) as predictor:
        assert bar(predictor, "turnip turnip one tur") == ["turtle"]
        assert "turnip" not in bar(predictor, "one turnpi")
        assert bar(predictor, "one turnip ")[0] == "soup"
    assert ("one", "soup") not in stored_ngrams(path)


def test_a_dictionary_adds_words_without_counts(model_of):
    with Predictor(model_of("we went home", dictionary={"Lisbon": 1e-5})) as predictor:
        assert bar(predictor, "we went to lis") == ["Lisbon"]


def test_weights_and_spread_decide_between_sources(tmp_path):
    (tmp_path / "a.txt").write_text("drink tea\n" * 40 + "drink water\n" * 8)
    (tmp_path / "b.txt").write_text("drink milk\n" * 10 + "drink water\n" * 8)

    def best(**options):
        build_model([tmp_path / "a.txt", tmp_path / "b.txt"], tmp_path / "m.lmdb", **options)
        with Predictor(tmp_path / "m.lmdb") as predictor:
            return bar(predictor, "drink ")[0]

    assert [best(), best(weights={"b": 9}), best(spread=True)] == ["tea", "milk", "water"]
    with pytest.raises(OptionError, match="no source matches 'c'"):
        best(weights={"c": 2})


@pytest.mark.slow
def test_max_size_keeps_what_adds_most(model_of):
    text = random_text(3, 8000, 150) + "rare quartz zebra\n" * 3
    assert model_of(text).stat().st_size > 300_000
    path = model_of(text, max_size="120kB")
    assert 100_000 < path.stat().st_size <= 120_000
    kept, whole = stored_ngrams(path), stored_ngrams(model_of(text))
    assert ("quartz", "zebra") in kept
    counts = {is_kept: [] for is_kept in (True, False)}
    for ngram, (count, _) in whole.items():
        counts[ngram in kept] += [count] * (len(ngram) > 1)
    assert min(counts[True]) < max(counts[False])  # No cut by count would give this.


def test_max_size_that_cannot_be_met(model_of):
    with pytest.raises(SwiftypeError, match="--max-size is too small"):
        model_of(random_text(1), max_size="2kB")


@pytest.mark.parametrize(("sample", "lines"), [("10%", 100), (0.75, 750), (37, 37), (5000, 1000)])
def test_a_sample_is_exact_repeatable_and_saved(model_of, tmp_path, sample, lines):
    source = numbered_lines(1000)
    path = model_of("\n".join(source), sample=sample, seed=4, save_sample=tmp_path / "out")
    saved = (tmp_path / "out" / "text.txt").read_text().splitlines()
    assert len(saved) == lines
    assert saved == [line for line in source if line in set(saved)]
    assert stored_ngrams(path) == stored_ngrams(model_of("\n".join(saved)))
    assert path.read_bytes() == model_of("\n".join(source), sample=sample, seed=4).read_bytes()


def test_the_seed_picks_another_sample(model_of):
    text = "\n".join(numbered_lines(200))
    assert words_of(model_of(text, sample="10%")) != words_of(model_of(text, sample="10%", seed=1))


def test_a_sample_never_overwrites_its_source(tmp_path):
    (tmp_path / "a.txt").write_text("one\ntwo\n")
    with pytest.raises(SwiftypeError, match="would overwrite"):
        build_model([tmp_path / "a.txt"], tmp_path / "m.lmdb", sample=1, save_sample=tmp_path)
    assert (tmp_path / "a.txt").read_text() == "one\ntwo\n"


def test_held_out_lines_are_scored_and_not_counted(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(numbered_lines(500) * 2))
    summary = build_model([tmp_path / "a.txt"], tmp_path / "m.lmdb", holdout="20%")
    assert summary.words + summary.holdout.words == 2000
    assert 300 < summary.holdout.words < 500
    assert summary.holdout.unknown_rate == 50  # No repeat of a held-out line was counted.


def test_pretokenized_text_is_taken_as_it_is(model_of):
    path = model_of("The 3 cats . the cats,too\n", pretokenized=True)
    assert words_of(path) == {"The", "3", "cats", ".", "the", "cats,too"}


def test_the_same_input_gives_the_same_bytes(model_of):
    text = "\n".join(random_lines(5, 2000))
    assert model_of(text).read_bytes() == model_of(text).read_bytes()


@pytest.mark.parametrize(
    "options",
    [
        {"order": 0},
        {"order": 17},
        {"min_count": 0},
        {"sample": "150%"},
        {"sample": "0"},
        {"holdout": "100%"},
        {"vocabulary": "many"},
        {"max_size": "big"},
        {"encoding": "klingon"},
        {"encoding": "hex"},
        {"language": "../x"},
        {"weights": {"text": -1}},
        {"save_sample": "out"},
    ],
)
def test_wrong_options(model_of, options):
    with pytest.raises(OptionError):
        model_of("some text", **options)
