"""Fit the constants of model/weights.py to a text, by a pattern search on keystroke savings.

python tools/fit_weights.py TEXT... [-m MODEL] [--only GROUP] [--words 20000] [--rounds 3]
                            [--document] [--neural] [--learn WRITING]

Half of the text is fitted to and the other half reports the gain. Use text that the model has not
counted. A group of weights matters only if its source is on: `personal` needs --learn, `neural`
needs --neural, and `language_switch_share` needs two models.
"""

import argparse
import os
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from swiftype import Predictor
from swiftype.build.read.lines import read_texts
from swiftype.model.evaluation import evaluate
from swiftype.model.text.tokeniser import count_words
from swiftype.model.weights import Weights
from swiftype.support.paths import data_folder

FIRST_FACTOR = 1.6  # By which a constant is raised or lowered. Each round takes its square root.
TOP1_WORTH = 0.25  # Points of savings that a point of top-1 is worth.
LEAST_GAIN = 0.005  # In points. Less is taken for noise.
DOCUMENT_LINES = 20  # With --document, how many neighbouring lines make one text.

Address = tuple[int, ...]  # Of a constant within the nested tuples of `Weights`.


def constants(value: Any, name: str = "", at: Address = ()) -> Iterator[tuple[str, Address, float]]:
    if not isinstance(value, tuple):
        yield name.lstrip("."), at, value
        return
    for index, part in enumerate(value):
        label = f".{value._fields[index]}" if hasattr(value, "_fields") else f"[{index}]"
        yield from constants(part, name + label, (*at, index))


def replaced(value: Any, at: Address, number: float) -> Any:
    if not at:
        return float(f"{number:.3g}")
    parts = [replaced(p, at[1:], number) if i == at[0] else p for i, p in enumerate(value)]
    return value._make(parts) if hasattr(value, "_make") else tuple(parts)


def scaled(name: str, number: float, factor: float) -> float:
    """A share's odds are scaled, so that it stays between 0 and 1."""
    if name.endswith("_share"):
        return number * factor / (1 - number + number * factor)
    return number * factor


@cache
def network(models: tuple[str, ...]) -> Any:
    with Predictor(models, neural=True) as predictor:
        return predictor.neural


def scores(
    arguments: argparse.Namespace, texts: list[str], weights: Weights
) -> tuple[float, float]:
    """Keystroke savings and top-1."""
    with Predictor(arguments.models, bool(arguments.learn), weights=weights) as predictor:
        if arguments.neural:
            predictor.use_neural(network(tuple(arguments.models)))
        found = evaluate(predictor, texts)
    return found.keystroke_savings, found.top1


def merit(arguments: argparse.Namespace, texts: list[str], weights: Weights) -> float:
    savings, top1 = scores(arguments, texts, weights)
    return savings + TOP1_WORTH * top1


def fit(arguments: argparse.Namespace, texts: list[str]) -> Weights:
    """One constant at a time, up and down, as in Hooke and Jeeves (1961)."""
    is_on = {"personal": arguments.learn, "neural": arguments.neural}
    is_on["language_switch_share"] = len(arguments.models) > 1
    weights, measure = Weights(), partial(merit, arguments, texts)
    with ProcessPoolExecutor(2) as pool:
        best = pool.submit(measure, weights).result()
        for round_ in range(arguments.rounds):
            factor = FIRST_FACTOR**0.5**round_
            for name, at, number in list(constants(weights)):
                if not (
                    is_on.get(name.partition(".")[0], True) and name.startswith(arguments.only)
                ):
                    continue
                tries = [
                    replaced(weights, at, scaled(name, number, f)) for f in (factor, 1 / factor)
                ]
                reached, rival = max(zip(pool.map(measure, tries), tries, strict=True))
                if reached > best + LEAST_GAIN:
                    print(f"round {round_ + 1}: {name} gains {reached - best:.3f}", flush=True)
                    best, weights = reached, rival
    return weights


def halves(arguments: argparse.Namespace) -> tuple[list[str], list[str]]:
    lines = [line for line in read_texts(arguments.texts) if line.strip()]
    step = DOCUMENT_LINES if arguments.document else 1
    texts = ["\n".join(lines[start : start + step]) for start in range(0, len(lines), step)]
    random.Random(0).shuffle(texts)
    chosen, words = [], 0
    while texts and words < 2 * arguments.words:
        chosen.append(texts.pop())
        words += count_words(chosen[-1])
    if len(chosen) < 2:
        raise SystemExit("there is too little text to fit to one half and test on the other")
    return chosen[::2], chosen[1::2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("-m", "--model", dest="models", action="append", default=[])
    parser.add_argument("--only", default="", help="fit the constants whose names start so")
    parser.add_argument("--words", type=int, default=20_000, help="in each half")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--document", action="store_true", help="type runs of lines as one text")
    parser.add_argument("--neural", action="store_true")
    parser.add_argument("--learn", metavar="WRITING", help="earlier text by the same writer")
    arguments = parser.parse_args()
    fitted_to, held_out = halves(arguments)
    with TemporaryDirectory() as home:
        if arguments.learn:  # Never into the user's own store.
            if (downloaded := data_folder() / "neural").exists():
                Path(home, "neural").symlink_to(downloaded)
            os.environ["SWIFTYPE_HOME"] = home
            with Predictor(arguments.models, personal=True) as predictor:
                predictor.learn("\n\n".join(read_texts([arguments.learn])))
        weights = fit(arguments, fitted_to)
        for label, each in (("now", Weights()), ("fitted", weights)):
            savings, top1 = scores(arguments, held_out, each)
            print(f"held out, {label}: savings {savings:.2f}%, top-1 {top1:.2f}%")
    for (name, _, old), (_, _, new) in zip(constants(Weights()), constants(weights), strict=True):
        if new != old:
            print(f"{name} = {new}  # Now {old}.")


if __name__ == "__main__":
    main()
