"""One part from counts to finished blocks: smooth, prune, choose written forms, pack."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, offsets
from swiftype.build.count.levels import Level
from swiftype.build.count.ngram_counts import levels_path, pair_level_path
from swiftype.build.count.partitions import CountPlan, Shard
from swiftype.build.estimate.pruning import PRUNING_SCORES, Pruning, pruning_score
from swiftype.build.estimate.smoothing import NgramTable, Smoothing
from swiftype.build.run.workspace import load, save
from swiftype.build.write.blocks import TrieLevel, pack_blocks, to_costs
from swiftype.model.ngram.store.records import BACKOFF_ZERO, MAX_COUNT

# How many occurrences it takes to outweigh what the shorter context says of a written form.
_FORM_PRIOR = 3


class EstimationConfig(NamedTuple):
    smoothing: Smoothing
    pruning: Pruning
    second_shares: Floats
    new_ids: Ints

    @classmethod
    def of(cls, smoothed: Smoothing, pruning: Pruning, shares: Floats) -> "EstimationConfig":
        return cls(smoothed, pruning, shares, offsets(pruning.is_kept_word).astype(np.uint32))


class KeptNgrams(NamedTuple):
    ngrams: Ints  # By order, from two.
    score_counts: Ints


def blocks_path(plan: CountPlan, part: int) -> Path:
    return plan.folder / f"blocks-{part}"


def estimate_part(plan: CountPlan, config: EstimationConfig, job: tuple[Shard, int]) -> KeptNgrams:
    shard, part = job
    levels: list[Level] = [load(pair_level_path(plan, shard)), *load(levels_path(plan, part))]
    del levels[plan.order - 1 :]  # A tally can serve a lower order than it was counted for.
    pruning, method = config.pruning, config.smoothing.method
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
        has_kept_words = has_kept_words[contexts.parents] & pruning.is_kept_word[contexts.words]
        is_kept = has_kept_words[level.rows] & pruning.is_kept_word[level.words]
        is_kept &= level.counts >= pruning.min_count
        is_stored = stores_pairs or depth > 1

        is_continued = method.counts_continuations and depth < len(levels)
        counts = level.continuations if is_continued else level.counts
        table = NgramTable(level.rows, counts, level.weights, level.singleton_weights)
        shares = method.shares(table, config.smoothing.discounts[depth])
        if pruning.least_score is not None:
            scores = pruning_score(level, method.likelihood_ratios(table, shares, lower))
            score_counts += np.bincount(scores[is_kept], minlength=PRUNING_SCORES) * is_stored
            is_kept &= scores >= pruning.least_score
        probabilities, backoffs = method.estimate(table, shares, lower, is_kept)
        second_shares = (level.second_counts + _FORM_PRIOR * second_shares[parents]) / (
            level.counts + _FORM_PRIOR
        )

        kept = np.flatnonzero(is_kept & is_stored)
        layers.append(
            TrieLevel(
                parents=contexts.parents,
                context_words=config.new_ids[contexts.words],
                backoffs=to_costs(backoffs, BACKOFF_ZERO),
                sizes=np.bincount(level.rows[kept], minlength=len(backoffs)),
                words=config.new_ids[level.words[kept]],
                costs=to_costs(probabilities[kept]),
                packed_counts=np.minimum(level.counts[kept], MAX_COUNT) * 2
                + (second_shares[kept] > 0.5),
            )
        )
    is_shared = len(shard.parts) > 1 and bool(pruning.is_kept_word[shard.low])
    save(blocks_path(plan, part), pack_blocks(layers, stores_pairs if is_shared else None))
    return KeptNgrams(np.array([len(layer.words) for layer in layers]), score_counts)
