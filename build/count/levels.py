"""The counted n-grams of one order within one part."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, run_lengths, run_starts, sum_by_row, sum_runs
from swiftype.build.count.partitions import CountPlan

_SPREAD_POWER = 1 / 3


class Contexts(NamedTuple):
    """Sorted by parent, then word. A context is its parent with one earlier word before it."""

    parents: Ints
    words: Ints


class Runs(NamedTuple):
    """Sorted keys of context, word, tag and second-form bit, and how often each occurs."""

    keys: Ints
    counts: Ints


@dataclass
class Level:
    """The n-grams of one order, in columns."""

    contexts: Contexts
    singleton_weights: Floats  # By context: what the singletons that are not listed add up to.
    rows: Ints  # From here on by n-gram, sorted by the row of its context, then its word.
    words: Ints
    counts: Ints
    second_counts: Ints
    weights: Floats | None  # The mean weight of its occurrences. None if all are 1.
    continuations: Ints  # Distinct words before it, or its count where none can stand.

    def parent_keys(self, plan: CountPlan) -> Ints:
        """The keys of the n-grams that are these less their first word."""
        keys: Ints = self.contexts.parents[self.rows].astype(np.int64) << plan.word_bits
        return keys | self.words

    def find(self, keys: Ints, plan: CountPlan) -> Ints:
        return np.searchsorted(self.rows.astype(np.int64) << plan.word_bits | self.words, keys)

    def count_continuations(self, keys: Ints, repeats: Ints, plan: CountPlan) -> None:
        """Set the continuation counts: each longer n-gram is one, so its repeats are taken off."""
        absorbed = sum_by_row(self.find(keys, plan), repeats, len(self.counts))
        self.continuations = self.counts - absorbed.astype(self.counts.dtype)


def pack_keys(plan: CountPlan, rows: Ints, codes: Ints, tags: Ints) -> Ints:
    keys = rows.astype(np.int64)
    keys <<= plan.word_bits + plan.tag_bits + 1
    if not plan.tag_bits:
        keys |= codes
        return keys
    keys |= (codes >> 1).astype(np.int64) << (plan.tag_bits + 1)
    keys |= tags.astype(np.uint32) << 1 | codes & 1
    return keys


def tags_of(plan: CountPlan, keys: Ints) -> Ints:
    return keys >> 1 & ((1 << plan.tag_bits) - 1)


def make_level(plan: CountPlan, contexts: Contexts, runs: Runs) -> tuple[Level, Runs]:
    """Also gives the runs of the n-grams that are listed."""
    tail_bits = plan.tag_bits + 1
    is_weighted = plan.spread or bool((plan.tag_weights != 1).any())
    singleton_weights = np.zeros(len(contexts.words))
    if plan.least_count > 1:
        ngrams = runs.keys >> tail_bits
        is_repeated = runs.counts > 1
        same = ngrams[1:] == ngrams[:-1]
        is_repeated[1:] |= same
        is_repeated[:-1] |= same
        lone = runs.keys[np.flatnonzero(~is_repeated)]
        lone_weights = plan.tag_weights[tags_of(plan, lone)] if is_weighted else None
        lone_rows = lone >> (tail_bits + plan.word_bits)
        singleton_weights = sum_by_row(lone_rows, lone_weights, len(contexts.words))
        kept = np.flatnonzero(is_repeated)
        runs = Runs(runs.keys[kept], runs.counts[kept])

    starts = run_starts(runs.keys >> tail_bits)
    ngrams = runs.keys[starts] >> tail_bits
    counts = sum_runs(runs.counts, starts)
    level = Level(
        contexts=contexts,
        singleton_weights=singleton_weights,
        rows=(ngrams >> plan.word_bits).astype(np.int32),
        words=(ngrams & ((1 << plan.word_bits) - 1)).astype(np.int32),
        counts=counts,
        second_counts=sum_runs(runs.counts * (runs.keys & 1), starts),
        weights=_weight_sums(plan, runs, starts) / counts if is_weighted else None,
        continuations=counts,
    )
    return level, runs


def _weight_sums(plan: CountPlan, runs: Runs, starts: Ints) -> Floats:
    ngram_rows = np.repeat(np.arange(len(starts)), run_lengths(starts, len(runs.keys)))
    tag_starts = run_starts(runs.keys >> 1)
    counts = sum_runs(runs.counts, tag_starts).astype(np.float64)
    weights = plan.tag_weights[tags_of(plan, runs.keys[tag_starts])]
    rows = ngram_rows[tag_starts]
    if plan.spread:
        counts = _capped(rows, counts * weights, weights, len(starts)) / weights
    return sum_by_row(rows, counts * weights, len(starts))


def _capped(rows: Ints, amounts: Floats, weights: Floats, size: int) -> Floats:
    """What one source adds beyond all the others together counts only by its cube root."""
    others = sum_by_row(rows, amounts, size)[rows] - amounts + weights
    return np.minimum(amounts, others * (amounts / others) ** _SPREAD_POWER)
