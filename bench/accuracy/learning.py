"""What learning an author's words gains on their later text, and costs on other people's.

python bench/accuracy/learning.py MODEL OTHER_TEXT AUTHOR... [--learn 50000] [--test 10000]
    [--go-on]

MODEL must be built without the authors. OTHER_TEXT is a file or folder of other people's text.
"""

import argparse
import os
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from swiftype import Predictor
from swiftype.build.read.lines import read_texts
from swiftype.model.evaluation import evaluate
from swiftype.model.text.tokeniser import count_words


def first_words(lines: Iterator[str], words: int) -> list[str]:
    """The next lines, until they hold this many words."""
    found = []
    for line in lines:
        found.append(line)
        if (words := words - count_words(line)) <= 0:
            break
    return found


def sample(lines: Iterable[str], words: int, seed: int = 0) -> list[str]:
    shuffled = list(lines)
    random.Random(seed).shuffle(shuffled)
    return first_words(iter(shuffled), words)


def learning_each(predictor: Predictor, lines: list[str]) -> Iterator[str]:
    """As for someone who saves after each paragraph."""
    for line in lines:
        yield line
        predictor.learn(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("other_text")
    parser.add_argument("authors", nargs="+", type=Path)
    parser.add_argument("--learn", type=int, default=50_000)
    parser.add_argument("--test", type=int, default=10_000)
    parser.add_argument("--go-on", action="store_true", help="also learn each line once typed")
    arguments = parser.parse_args()
    other = sample(read_texts([arguments.other_text]), arguments.test)
    with Predictor(arguments.model) as base:
        base_on_other = evaluate(base, other)
        print(f"Other text, before learning: {base_on_other.keystroke_savings:.2f}%")
        print(f"{'author':<16}{'before':>8}{'after':>8}{'gain':>8}{'other':>8}")
        changes = []
        for author in arguments.authors:
            lines = read_texts([author])
            learned, later = first_words(lines, arguments.learn), first_words(lines, arguments.test)
            with TemporaryDirectory() as home:
                os.environ["SWIFTYPE_HOME"] = home
                with Predictor(arguments.model, personal=True) as predictor:
                    predictor.learn("\n\n".join(learned))
                    on_other = evaluate(predictor, other)
                    typed = learning_each(predictor, later) if arguments.go_on else later
                    after = evaluate(predictor, typed)
            before = evaluate(base, later)
            gain = after.keystroke_savings - before.keystroke_savings
            changes.append((gain, on_other.keystroke_savings - base_on_other.keystroke_savings))
            print(
                f"{author.name.partition('.')[0]:<16}{before.keystroke_savings:8.2f}"
                f"{after.keystroke_savings:8.2f}{gain:+8.2f}{changes[-1][1]:+8.2f}",
                flush=True,
            )
    print(
        f"{'mean':<32}", *(f"{mean(column):+8.2f}" for column in zip(*changes, strict=True)), sep=""
    )


if __name__ == "__main__":
    main()
