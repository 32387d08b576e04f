"""Stage 5: counts become probabilities, by interpolated modified Kneser-Ney.

Discounts come from raw counts. A weight scales an n-gram's count and its discount alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, Mask, sum_by_row
from swiftype.build.levels import Level

_FIXED_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


class Smoothing(NamedTuple):
    discounts: list[Floats]  # By order less one, then by count up to three.
    word_probabilities: Floats


class Estimate(NamedTuple):
    probabilities: Floats  # By n-gram. A pruned one has what backing off gives it.
    backoffs: Floats  # By context.


def discounts_for(count_counts: Sequence[int] | Ints) -> Floats:
    """Chen and Goodman's formula, on how many n-grams have each count."""
    n = [int(times) for times in count_counts[:5]]
    if all(n[1:]):
        y = n[1] / (n[1] + 2 * n[2])
        found = [count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0.0, *found])
    return np.array(_FIXED_DISCOUNTS)  # The corpus is too small or too odd to say.


def word_probabilities(continuations: Ints, weights: Floats, discounts: Floats) -> Floats:
    """Single words interpolate with the uniform distribution."""
    own: Floats = (continuations - discounts[np.minimum(continuations, 3)]) * weights
    own /= (continuations * weights).sum()
    own += (1 - own.sum()) / len(own)
    return own


def own_shares(level: Level, discounts: Floats) -> Floats:
    """Each n-gram's probability before the shorter context adds its part."""
    masses = level.continuations.astype(np.float64)
    shares: Floats = masses - discounts[np.minimum(level.continuations, 3)]
    if level.weights is not None:
        masses *= level.weights
        shares *= level.weights
    totals = sum_by_row(level.rows, masses, len(level.contexts.words)) + level.singleton_weights
    shares /= totals[level.rows]
    return shares


def interpolate(level: Level, shares: Floats, lower: Floats, is_kept: Mask) -> Estimate:
    """What was discounted or pruned goes to the shorter context."""
    shares = shares * is_kept
    backoffs = 1 - sum_by_row(level.rows, shares, len(level.contexts.words))
    return Estimate(shares + backoffs[level.rows] * lower, backoffs)
