import itertools
import math

import pytest
from plain_kneser_ney import PlainKneserNey
from samples import bar, random_lines

from swiftype import Predictor
from swiftype.model.evaluation import evaluate


def test_figures_worked_out_on_paper(model_of):
    with Predictor(model_of("apples grow slowly\n" * 3)) as predictor:
        scores = evaluate(predictor, ["Apples grow, zzz slowly\n"])
    # Three keys for the three known words; the comma, its space, zzz and its space are typed.
    assert scores.keystroke_savings == pytest.approx(100 * (23 - 9) / 23)
    assert (scores.words, scores.top5, scores.unknown_rate) == (4, 75, 25)


def test_exact_counts_a_wrong_capital_as_a_miss(model_of):
    with Predictor(model_of("we don't know\n")) as predictor:
        assert evaluate(predictor, ["We don’t Know"]).top1 == 100
        assert evaluate(predictor, ["We don’t Know"], exact=True).top1 == pytest.approx(200 / 3)


def test_a_phrase_costs_one_key(model_of):
    with Predictor(model_of("kindest regards always\n" * 9)) as predictor:
        scores = evaluate(predictor, ["kindest regards always"], phrases=True)
    assert scores.keystroke_savings == pytest.approx(100 * 21 / 22)


def test_perplexity_includes_sentence_ends_and_unknown_words(model_of):
    lines = random_lines(1)
    plain = PlainKneserNey([(line, 1) for line in lines], 2)
    tokens = ["<s>", "b", "<unk>", "d", "<s>"]
    logs = [math.log(plain.probability((a,), b)) for a, b in itertools.pairwise(tokens)]
    with Predictor(model_of("\n".join(lines), order=2, pretokenized=True)) as predictor:
        found = evaluate(predictor, ["b zzz d"]).perplexity
    assert found == pytest.approx(math.exp(-sum(logs) / 4), rel=1e-3)


def test_written_forms_come_from_inside_sentences(model_of):
    text = "Perhaps we saw Paris. We like the US. Tell us. THE SHOUTING ENDS HERE.\n" * 5
    with Predictor(model_of(text)) as predictor:
        found = [
            bar(predictor, each)[0] for each in ("so perh", "so par", "so shou", "the u", "tell u")
        ]
    assert found == ["perhaps", "Paris", "shouting", "US", "us"]


def test_giving_way_spares_a_tab_only_typist_keys(model_of):
    with Predictor(model_of("we go quickly\n" * 9 + "we go quietly\n" * 3)) as predictor:

        def saved(**options):
            return evaluate(predictor, "we go quietly", **options).keystroke_savings * 13 / 100

        # `we ` and `go ` save two keys each. `quietly` comes first after `q`, or only after `quie`.
        assert saved() == pytest.approx(4 + 6)
        assert saved(slots=1) == pytest.approx(4 + 5)
        assert saved(slots=1, give_way=False) == pytest.approx(4 + 2)
