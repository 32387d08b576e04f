"""Which words and n-grams a model keeps."""

import numpy as np

from swiftype.build.arrays import Floats, Ints, Mask
from swiftype.build.count.levels import Level
from swiftype.build.options import Amount
from swiftype.build.tokenise.lexicon import Lexicon

PRUNING_SCORES = 4096
_SCORES_PER_DOUBLING = 64


def pruning_score(level: Level, ratios: Floats) -> Ints:
    """The log-likelihood of the text that each n-gram gains, on a log scale, as a small integer.

    It is the weighted difference of Seymore and Rosenfeld (1996). The count is discounted by 0.75,
    the usual absolute discount, since new text has a rare n-gram less often.
    """
    # Without interpolation, an n-gram may be worth keeping because it makes a word less likely.
    gain = np.abs(np.log(ratios))
    gain *= (level.counts - 0.75) * (1.0 if level.weights is None else level.weights)
    scores = np.log2(np.maximum(gain, 1e-30)) * _SCORES_PER_DOUBLING + PRUNING_SCORES // 2
    found: Ints = np.clip(scores, 0, PRUNING_SCORES - 1).astype(np.int16)
    return found


def least_score_for(score_counts: Ints, room: float) -> int:
    """The lowest threshold that at most `room` n-grams pass."""
    passing = np.cumsum(score_counts[::-1])
    return PRUNING_SCORES - int(np.searchsorted(passing, room, "right"))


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
