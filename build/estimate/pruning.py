"""Which words and n-grams a model keeps."""

from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, Mask
from swiftype.build.count.levels import Level
from swiftype.build.options import Amount
from swiftype.build.tokenise.lexicon import Lexicon

GRADES = 4096
_GRADES_PER_DOUBLING = 64


class Pruning(NamedTuple):
    is_kept_word: Mask
    min_count: int
    least_grade: int | None  # None if usefulness is not asked for.


def grade(level: Level, worth: Floats) -> Ints:
    """How much each n-gram adds, on a log scale: its weight times the log-likelihood it gains."""
    # Without interpolation, an n-gram may be worth keeping because it makes a word less likely.
    gain = np.abs(np.log(worth))
    gain *= (level.counts - 1 + 0.25) * (1.0 if level.weights is None else level.weights)
    grades = np.log2(np.maximum(gain, 1e-30)) * _GRADES_PER_DOUBLING + GRADES // 2
    found: Ints = np.clip(grades, 0, GRADES - 1).astype(np.int16)
    return found


def least_grade_for(grade_counts: Ints, room: float) -> int:
    """The lowest bar that at most `room` n-grams pass."""
    passing = np.cumsum(grade_counts[::-1])
    return GRADES - int(np.searchsorted(passing, room, "right"))


def commonest_words(lexicon: Lexicon, among: Mask, amount: Amount) -> Mask:
    """Narrow `among` to a number of words, or to enough to cover a share of the text."""
    candidates = np.flatnonzero(among & lexicon.is_word)
    ranked = candidates[np.argsort(-lexicon.counts[candidates], kind="stable")]
    number = amount.number
    if number is None:
        wanted = (amount.share or 1) * lexicon.counts[lexicon.is_word].sum()
        number = int(np.searchsorted(np.cumsum(lexicon.counts[ranked]), wanted - 1e-6)) + 1
    kept = among.copy()
    kept[ranked[number:]] = False
    return kept
