"""The quantised network against transformers, and the state that it keeps."""

import gc
import json
import random
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from swiftype.model.neural.decoding.distribution import NextWordDistribution
from swiftype.model.neural.install.choice import choose
from swiftype.model.neural.install.graph import BLOCK, quantised
from swiftype.model.neural.install.installation import ensure_converted
from swiftype.model.neural.runtime.context_window import LONGEST, SHORTEST, window_start
from swiftype.model.neural.runtime.network import Network
from swiftype.model.neural.runtime.token_model import TokenModel

REFERENCE = np.load(Path(__file__).parent / "reference.npz")
TOKENS = tuple(REFERENCE["tokens"].tolist())
PREFIXES = [TOKENS[:length] for length in range(1, len(TOKENS) + 1)]
WORST_ERROR = 0.05 * float(REFERENCE["logits"].max())  # What rounding to 8 bits may cost.


def centred(logits):
    logits = np.asarray(logits, np.float64)
    return logits - logits.mean(axis=1, keepdims=True)


def prose(sentences, seed=0):
    chooser, words = random.Random(seed), ["we", "like", "the", "late", "music", "now", "cold"]
    return " ".join(" ".join(chooser.choices(words, k=9)) + "." for _ in range(sentences))


@pytest.fixture
def tokens_read(monkeypatch):
    read, run = [], Network.run

    def counting(self, tokens, *others):
        read.extend(tokens)
        return run(self, tokens, *others)

    monkeypatch.setattr(Network, "run", counting)
    return read


def test_text_is_cut_as_transformers_cuts_it(new_reader):
    assert (0, *new_reader().subwords.encode(str(REFERENCE["text"]))) == TOKENS


def test_logits_are_those_of_transformers(new_reader):
    ours, theirs = (
        centred(np.log(new_reader().probabilities(PREFIXES))),
        centred(REFERENCE["logits"]),
    )
    assert np.abs(ours - theirs).mean() < 0.02 * np.abs(theirs).mean()
    assert np.abs(ours - theirs).max() < WORST_ERROR


def test_an_output_layer_of_its_own_and_weights_in_several_files(tiny_copy):
    import ml_dtypes  # noqa: F401

    weights = load_file(tiny_copy / "model.safetensors")
    reversed_head = weights["model.embed_tokens.weight"][::-1].astype(np.float32)
    save_file({"lm_head.weight": reversed_head}, tiny_copy / "head.safetensors")
    config = json.loads((tiny_copy / "config.json").read_text()) | {"tie_word_embeddings": False}
    (tiny_copy / "config.json").write_text(json.dumps(config))
    token_model = TokenModel(ensure_converted(choose(tiny_copy), lambda _: None), "tiny")
    ours = centred(np.log(token_model.probabilities(PREFIXES)))
    assert np.abs(ours[:, ::-1] - centred(REFERENCE["logits"])).max() < WORST_ERROR


def test_one_huge_weight_costs_only_its_own_block_its_precision():
    rows = np.random.default_rng(0).uniform(-1, 1, (3, 2 * BLOCK)).astype(np.float32)
    rows[:, 0] = 1000
    integers, scales = quantised(rows)
    restored = ((integers.astype(int) - 128) * scales[..., None]).reshape(3, -1)
    assert np.abs(restored - rows)[:, BLOCK:].max() <= 0.5 / 127


def test_answers_are_the_same_to_the_bit_however_the_text_was_read(new_reader):
    chooser, busy = random.Random(1), new_reader()
    long = busy.context(prose(12))
    for _ in range(60):
        stem = long[: chooser.randrange(1, len(long))]
        paths = [stem + tuple(chooser.choices(range(300, 304), k=n)) for n in (1, 2, 2, 0)]
        answers = busy.probabilities(paths)
        if chooser.random() < 0.2:
            which = chooser.randrange(len(paths))
            assert np.array_equal(answers[which], new_reader().probabilities([paths[which]])[0])


def test_each_word_is_read_once(predictor, tokens_read):
    text = "We like music. It is late. We need the violin right now."
    predictor.suggest("")
    tokens_read.clear()
    for end in range(len(text)):
        predictor.suggest(text[:end])
    assert len(tokens_read) < 2 * len(predictor.neural.token_model.subwords.encode(text))
    tokens_read.clear()
    predictor.suggest("We like music. It is late. We need the vio")
    assert tokens_read == []


def test_earlier_words_are_freed_without_the_garbage_collector(predictor):
    gc.collect()
    gc.disable()
    try:
        for count in range(40):
            predictor.suggest("We " * count, phrases=True)
        assert sum(type(each) is NextWordDistribution for each in gc.get_objects()) < 20
    finally:
        gc.enable()


def test_old_texts_give_up_their_slots(new_reader):
    token_model = new_reader()
    token_model.probabilities([token_model.context(prose(30))])
    for number in range(10):
        token_model.probabilities([token_model.context(f"We {number}")])
    assert token_model.cache._network.slots < len(token_model.context("")) + 100


def test_the_window_is_long_and_seldom_moves():
    text = prose(400)
    ends = range(LONGEST + 1, len(text), 5)
    starts = [window_start(text[:end], end) for end in ends]
    assert all(SHORTEST <= end - start <= LONGEST for start, end in zip(starts, ends, strict=True))
    assert len(set(starts)) < len(text) / 400


def test_the_window_does_not_depend_on_where_the_text_was_cut(new_reader):
    text, token_model = prose(200), new_reader()
    assert {token_model.context(text[-length:]) for length in (1900, 2001, 5000)} == {
        token_model.context(text)
    }


@pytest.mark.parametrize("text", ["x" * 5000, "語" * 1500, " " * 3000, "a\ud800 \0" * 900])
def test_any_text_gives_a_bounded_context(new_reader, text):
    token_model = new_reader()
    assert 0 <= len(token_model.context(text)) - len(token_model.context("")) <= 640
