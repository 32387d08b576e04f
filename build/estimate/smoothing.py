"""Counts become probabilities and back-off weights, by one of four methods.

Chen and Goodman (1998), An Empirical Study of Smoothing Techniques for Language Modeling, describe
the first three. Discounts come from unweighted counts. A weight scales an n-gram's count and its
discount alike.
"""

from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, Mask, sum_by_row
from swiftype.build.estimate import discounts

_NO_MASS = 1e-12  # Less is rounding error.
_STUPID_WEIGHT = 0.4  # Brants et al. (2007).


class NgramTable(NamedTuple):
    """The n-grams of one order, as a method sees them."""

    rows: Ints  # Of each one's context.
    counts: Ints
    weights: Floats | None
    singleton_weights: Floats  # By context, for the singletons that are not listed.

    def by_context(self, amounts: Floats | Ints) -> Floats:
        return sum_by_row(self.rows, amounts, len(self.singleton_weights))


class Estimate(NamedTuple):
    probabilities: Floats  # By n-gram. A pruned one has what backing off gives it.
    backoffs: Floats  # By context.


class SmoothingMethod:
    """Interpolation: what was discounted or pruned is shared out as the shorter context says.

    `discounted` holds the n-grams' own probabilities, and `lower` those after the shorter context.
    """

    uses_continuation_counts = False
    sums_to_one = True
    added_to_total = 0  # By each distinct follower, besides its count.
    discounts_for = staticmethod(discounts.none)

    def discounted(self, table: NgramTable, discount: Floats) -> Floats:
        masses = table.counts.astype(np.float64)
        discounted: Floats = masses - discount[np.minimum(table.counts, len(discount) - 1)]
        masses += self.added_to_total
        if table.weights is not None:
            masses *= table.weights
            discounted *= table.weights
        totals = table.by_context(masses) + table.singleton_weights * (1 + self.added_to_total)
        discounted /= totals[table.rows]
        return discounted

    def word_probabilities(self, counts: Ints, weights: Floats, discount: Floats) -> Floats:
        """What single words give up is spread evenly over all of them, unseen ones too."""
        discounted = self.discounted(_one_context(counts, weights), discount)
        discounted += (1 - discounted.sum()) / len(discounted)
        return discounted

    def estimate(
        self, table: NgramTable, discounted: Floats, lower: Floats, is_kept: Mask
    ) -> Estimate:
        discounted = discounted * is_kept
        backoffs = 1 - table.by_context(discounted)
        return Estimate(discounted + backoffs[table.rows] * lower, backoffs)

    def likelihood_ratios(self, table: NgramTable, discounted: Floats, lower: Floats) -> Floats:
        """How many times likelier each n-gram is than it would be if it alone were pruned."""
        backed_off = (1 - table.by_context(discounted))[table.rows] * lower
        return (discounted + backed_off) / (backed_off + discounted * lower)


class KneserNey(SmoothingMethod):
    """Modified, as by Chen and Goodman. Below the top order it uses continuation counts."""

    uses_continuation_counts = True
    discounts_for = staticmethod(discounts.chen_goodman)


class WittenBell(SmoothingMethod):
    """Witten and Bell (1991), method C: each distinct follower adds one count of escape mass."""

    added_to_total = 1


class Katz(SmoothingMethod):
    """Katz (1987): what Good-Turing discounts free goes only to the words that are not listed."""

    discounts_for = staticmethod(discounts.good_turing)

    def discounted(self, table: NgramTable, discount: Floats) -> Floats:
        discounted = super().discounted(table, discount)
        # Where every count is trusted, all other words would be impossible. Leave them one count.
        is_full = table.by_context(discounted) > 1 - _NO_MASS
        seen = table.by_context(table.counts)
        discounted *= np.where(is_full, seen / (seen + 1), 1)[table.rows]
        return discounted

    def estimate(
        self, table: NgramTable, discounted: Floats, lower: Floats, is_kept: Mask
    ) -> Estimate:
        left = 1 - table.by_context(discounted * is_kept)
        lower_left = 1 - table.by_context(lower * is_kept)
        # A context that lists every word has nowhere to back off to, and keeps its mass.
        lists_all = lower_left < _NO_MASS
        discounted = discounted / np.where(lists_all, 1 - left, 1)[table.rows]
        backoffs = np.where(lists_all, 1, left / np.maximum(lower_left, _NO_MASS))
        return _backing_off(table, discounted, lower, is_kept, backoffs)

    def likelihood_ratios(self, table: NgramTable, discounted: Floats, lower: Floats) -> Floats:
        left, lower_left = (1 - table.by_context(each)[table.rows] for each in (discounted, lower))
        return discounted / (lower * (left + discounted) / (np.maximum(lower_left, 0) + lower))


class StupidBackoff(SmoothingMethod):
    """Plain relative frequencies and a fixed back-off weight: scores, not probabilities."""

    sums_to_one = False

    def word_probabilities(self, counts: Ints, weights: Floats, discount: Floats) -> Floats:
        discounted = self.discounted(_one_context(counts, weights), discount)
        return np.where(counts > 0, discounted, _STUPID_WEIGHT / counts.sum())

    def estimate(
        self, table: NgramTable, discounted: Floats, lower: Floats, is_kept: Mask
    ) -> Estimate:
        # A context that lists nothing is not stored. Its weight would scale all words alike.
        backoffs = np.where(table.by_context(is_kept) > 0, _STUPID_WEIGHT, 1)
        return _backing_off(table, discounted, lower, is_kept, backoffs)

    def likelihood_ratios(self, table: NgramTable, discounted: Floats, lower: Floats) -> Floats:
        return discounted / (_STUPID_WEIGHT * lower)


# `options.SMOOTHING_METHODS` repeats the names, so that `--help` need not import numpy.
METHODS: dict[str, SmoothingMethod] = {
    "kneser-ney": KneserNey(),
    "katz": Katz(),
    "witten-bell": WittenBell(),
    "stupid-backoff": StupidBackoff(),
}


class Smoothing(NamedTuple):
    method: SmoothingMethod
    discounts: list[Floats]  # By order less one.
    word_probabilities: Floats


def _one_context(counts: Ints, weights: Floats) -> NgramTable:
    return NgramTable(np.zeros(len(counts), np.intp), counts, weights, np.zeros(1))


def _backing_off(
    table: NgramTable, discounted: Floats, lower: Floats, is_kept: Mask, backoffs: Floats
) -> Estimate:
    return Estimate(np.where(is_kept, discounted, backoffs[table.rows] * lower), backoffs)
