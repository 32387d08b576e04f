"""Score the neural model on a seeded sample of lines, and measure its time and memory.

    python bench/neural/neural.py FILE... [--words 20000] [--neural-model NAME] [--document]

Time is the processor's, so other load on the machine counts for little.
"""

import argparse
import random
import resource
import time
from pathlib import Path

from swiftype import Predictor
from swiftype.model.evaluation import evaluate
from swiftype.model.text.tokeniser import count_words


def sample(files: list[Path], words: int, seed: int = 0) -> list[str]:
    lines = [line for file in sorted(files) for line in file.read_text("utf-8").split("\n") if line]
    random.Random(seed).shuffle(lines)
    chosen = []
    while lines and words > 0:
        chosen.append(lines.pop())
        words -= count_words(chosen[-1])
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--words", type=int, default=20_000)
    parser.add_argument("--model")
    parser.add_argument("--neural-model", default=True)
    parser.add_argument("--document", action="store_true")
    parser.add_argument("--slots", type=int, default=5)
    options = parser.parse_args()
    lines = sample(options.files, options.words)
    texts = ["\n".join(lines)] if options.document else lines
    for name, neural in (("n-grams alone", None), ("with neural", options.neural_model)):
        began = time.process_time()
        with Predictor(options.model, neural=neural) as predictor:
            predictor.suggest("")
            ready = time.process_time()
            scores = evaluate(predictor, texts, slots=options.slots)
        print(
            f"{name}: {scores.words:,} words, savings {scores.keystroke_savings:.1f}%,",
            f"top-1 {scores.top1:.1f}%, top-3 {scores.top3:.1f}%, top-5 {scores.top5:.1f}%,",
            f"{1000 * (time.process_time() - ready) / scores.words:.1f} ms a word,",
            f"start {ready - began:.1f} s,",
            f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    main()
