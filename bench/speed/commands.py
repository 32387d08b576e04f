"""Time small commands beside bare imports, and `eval` beside the same loop over Presage.

python bench/speed/commands.py TEXT      (needs polars, and a TEXT of 1 MB or more)
"""

import os
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from presage import Presage
from timing import SWIFTYPE, run, side_by_side

from swiftype.model.text.tokeniser import count_words, word_spans

OUR_LINES, THEIR_LINES = 2000, 50


def presage_words_a_second(lines: list[str]) -> float:
    presage, words, began = Presage(), 0, time.perf_counter()
    for line in lines:
        for start, end in word_spans(line):
            words += 1
            for cursor in range(start, end):
                if line[start:end].lower() in map(str.lower, presage.suggest(line[:cursor])):
                    break
    return words / (time.perf_counter() - began)


def main(text: str) -> None:
    with Path(text).open("rb") as file:
        megabyte = file.read(1_000_000).rpartition(b"\n")[0]
    with TemporaryDirectory() as folder:
        os.environ["SWIFTYPE_HOME"] = folder
        Path(folder, "small.txt").write_bytes(megabyte)
        build = ["build", Path(folder, "small.txt"), "-o", Path(folder, "small.lmdb")]
        for ours, library in (
            (build, "polars"),
            (["predict", "see you tom"], "numpy"),
            (["predict", "I recieve"], "numpy"),
        ):
            own, bare = side_by_side(SWIFTYPE + ours, [sys.executable, "-c", f"import {library}"])
            print(f"{ours[:2]}: {own:.3f} s, import {library}: {bare:.3f} s, {own / bare:.2f}x")

        lines = random.Random(0).sample(megabyte.decode().splitlines(), OUR_LINES)
        Path(folder, "test.txt").write_text("\n".join(lines))
        seconds, _ = run(*SWIFTYPE, "eval", Path(folder, "test.txt"))
    speed = sum(map(count_words, lines)) / seconds
    theirs = presage_words_a_second(lines[:THEIR_LINES])
    print(f"eval: {speed:.0f} words/s, Presage: {theirs:.0f}, {speed / theirs:.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
