"""One task: smooth a part's n-grams, prune them, and choose their written forms.

Input: the part's `Level` files. Output: its trie's levels, shortest first, each in the same order.
"""

from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, Mask
from swiftype.build.count.levels import Level
from swiftype.build.count.ngram_counts import levels_path, pair_level_path
from swiftype.build.count.partitions import CountPlan, Shard
from swiftype.build.estimate.pruning import PRUNING_SCORES, pruning_score
from swiftype.build.estimate.smoothing import NgramTable, Smoothing
from swiftype.build.estimate.trie_levels import TrieLevel, to_costs
from swiftype.build.run.work_files import load
from swiftype.model.ngram.store.records import BACKOFF_ZERO, MAX_COUNT

# How many occurrences it takes to outweigh what the shorter context says of a written form.
_FORM_PRIOR = 3


class EstimationConfig(NamedTuple):
    smoothing: Smoothing
    second_shares: Floats  # By word, as are the next two.
    is_kept_word: Mask
    new_ids: Ints  # Among the kept words.
    min_count: int
    least_score: int | None  # None if nothing is pruned by its score.


def estimate_part(
    plan: CountPlan, config: EstimationConfig, shard: Shard, part: int
) -> tuple[list[TrieLevel], Ints]:
    """Also gives how many n-grams had each pruning score."""
    levels: list[Level] = [load(pair_level_path(plan, shard)), *load(levels_path(plan, part))]
    del levels[plan.order - 1 :]  # Counts can serve a lower order than they were made for.
    is_kept_word, method = config.is_kept_word, config.smoothing.method
    # The parts of one shard all need its pairs; only the first stores them.
    stores_pairs = part == shard.parts[0]
    probabilities, second_shares = config.smoothing.word_probabilities, config.second_shares
    has_kept_words = np.ones(1, bool)
    score_counts = np.zeros(PRUNING_SCORES, np.int64)
    layers: list[TrieLevel] = []
    for depth, level in enumerate(levels, 1):
        parents = levels[depth - 2].find(level.parent_keys(plan), plan) if layers else level.words
        lower = probabilities[parents]
        contexts = level.contexts
        has_kept_words = has_kept_words[contexts.parents] & is_kept_word[contexts.words]
        is_kept = has_kept_words[level.rows] & is_kept_word[level.words]
        is_kept &= level.counts >= config.min_count
        is_stored = stores_pairs or depth > 1

        is_continued = method.uses_continuation_counts and depth < len(levels)
        counts = level.continuations if is_continued else level.counts
        table = NgramTable(level.rows, counts, level.weights, level.singleton_weights)
        shares = method.discounted(table, config.smoothing.discounts[depth])
        if config.least_score is not None:
            scores = pruning_score(level, method.likelihood_ratios(table, shares, lower))
            score_counts += np.bincount(scores[is_kept], minlength=PRUNING_SCORES) * is_stored
            is_kept &= scores >= config.least_score
        probabilities, backoffs = method.estimate(table, shares, lower, is_kept)
        second_counts = level.second_counts + _FORM_PRIOR * second_shares[parents]
        second_shares = second_counts / (level.counts + _FORM_PRIOR)

        kept = np.flatnonzero(is_kept & is_stored)
        has_second_form = second_shares[kept] > 0.5
        layer = TrieLevel(
            parents=contexts.parents,
            context_words=config.new_ids[contexts.words],
            backoffs=to_costs(backoffs, BACKOFF_ZERO),
            sizes=np.bincount(level.rows[kept], minlength=len(backoffs)),
            words=config.new_ids[level.words[kept]],
            costs=to_costs(probabilities[kept]),
            packed_counts=np.minimum(level.counts[kept], MAX_COUNT) * 2 + has_second_form,
        )
        layers.append(layer)
    return layers, score_counts
