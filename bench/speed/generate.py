"""Write text whose vocabulary keeps growing, for builds larger than any corpus at hand.

python bench/speed/generate.py MILLIONS_OF_WORDS FILE

Words follow Zipf's law with a long tail, and most are drawn from a list that the word before picks.
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SENTENCES, LONGEST = 100_000, 24
COMMON_WORDS, TAIL_SHARE, TAIL_POWER = 20_000, 0.07, 0.55
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvwz" for vowel in "aeiou"]


def ranks(lots: np.random.Generator, size: int) -> np.ndarray:
    common = 1.5 * (COMMON_WORDS / 1.5) ** lots.random(size)
    tail = COMMON_WORDS * (1 - lots.random(size)) ** (-1 / TAIL_POWER)
    return np.minimum(np.where(lots.random(size) < TAIL_SHARE, tail, common), 1e11).astype(np.int64)


def spelled(numbers: np.ndarray) -> pa.Array:
    syllables, columns = pa.array([*SYLLABLES, ""]), []
    while numbers.any():
        columns.append(syllables.take(np.where(numbers, numbers % len(SYLLABLES), len(SYLLABLES))))
        numbers = numbers // len(SYLLABLES)
    return pc.binary_join_element_wise(*columns, "")


def some_lines(lots: np.random.Generator) -> tuple[bytes, int]:
    table = np.ones((LONGEST + 1, SENTENCES), np.int64)
    for place in range(1, LONGEST + 1):
        choice = (300 ** lots.random(SENTENCES) ** 2).astype(np.int64)
        draw = (table[place - 1] * 2654435761 + choice * 40503) % 1000003 / 1000003
        follower = (1.5 * (COMMON_WORDS / 1.5) ** draw).astype(np.int64)
        table[place] = np.where(lots.random(SENTENCES) < 0.55, follower, ranks(lots, SENTENCES))
    lengths = lots.integers(3, LONGEST + 1, SENTENCES)
    distinct = pa.array(table[1:].T[np.arange(LONGEST) < lengths[:, None]]).dictionary_encode()
    words = spelled(distinct.dictionary.to_numpy()).take(distinct.indices)
    commas = pa.array(["", ","]).take((lots.random(len(words)) < 0.06).astype(np.int8))
    words = pc.binary_join_element_wise(words, commas, "")
    sentences = pc.binary_join(pa.ListArray.from_arrays([0, *np.cumsum(lengths)], words), " ")
    return "".join(f"{s}.\n" for s in pc.ascii_capitalize(sentences).to_pylist()).encode(), len(
        words
    )


def generate(words: int, path: Path) -> None:
    lots = np.random.default_rng(0)
    with path.open("wb") as file:
        while words > 0:
            text, count = some_lines(lots)
            file.write(text)
            words -= count


if __name__ == "__main__":
    generate(int(float(sys.argv[1]) * 1e6), Path(sys.argv[2]))
