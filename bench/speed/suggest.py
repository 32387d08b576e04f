"""Time `suggest` beside Presage, on a text replayed once, letter by letter.

python bench/speed/suggest.py TEXT [--lines 100]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from presage import Presage

from swiftype import Predictor


def replay(suggest: Callable[[str], object], texts: Iterable[str]) -> tuple[float, float]:
    """The median and the 99th percentile, in milliseconds."""
    times = []
    for text in texts:
        began = time.perf_counter()
        suggest(text)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times), statistics.quantiles(times, n=100)[-1]


def keystrokes(lines: list[str], before: str = "") -> Iterable[str]:
    return (before + line[:end] for line in lines for end in range(len(line)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--lines", type=int, default=100)
    arguments = parser.parse_args()
    whole = arguments.text.read_text("utf-8")
    lines = random.Random(0).sample(whole.splitlines(), arguments.lines)
    long_text = (whole * (1_000_000 // len(whole) + 1))[:1_000_000] + "\n"

    with Predictor() as predictor:
        ours = replay(predictor.suggest, keystrokes(lines))
    with Predictor() as predictor:
        long = replay(predictor.suggest, keystrokes(lines, long_text))
    theirs = replay(Presage().suggest, keystrokes(lines))
    print(f"{'ms':<22}{'median':>8}{'p99':>8}")
    for name, (median, p99) in {"Presage": theirs, "swiftype": ours, "after 1 MB": long}.items():
        print(f"{name:<22}{median:8.3f}{p99:8.3f}")
    print(f"{'Presage / swiftype':<22}{theirs[0] / ours[0]:8.1f}{theirs[1] / ours[1]:8.1f}")
    print(f"{'1 MB / short':<22}{long[0] / ours[0]:8.1f}{long[1] / ours[1]:8.1f}")


if __name__ == "__main__":
    main()
