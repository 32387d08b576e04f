"""What statistics keep of the n-grams of words: the commonest, and how often each count occurs.

The group after the last source is the whole corpus.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import (
    Ints,
    bits_for,
    expand_ranges,
    run_lengths,
    run_starts,
    sort_with_order,
    sum_by_key,
    sum_runs,
)
from swiftype.build.histograms import Histograms
from swiftype.build.levels import Contexts, Runs, tags_of
from swiftype.build.partitioning import Plan

TOP = 1000


class Figures(NamedTuple):
    frequencies: Histograms
    top_groups: Ints
    top_counts: Ints
    top_words: Ints  # A row of word ids for each n-gram, in reading order.


def ngram_figures(plan: Plan, contexts: Sequence[Contexts], runs: Runs) -> Figures:
    all_words = np.ones(1, bool)
    for each in contexts:
        all_words = all_words[each.parents] & plan.is_word[each.words]
    word_mask = (1 << plan.word_bits) - 1
    ngrams = runs.keys >> (plan.tag_bits + 1)
    kept = np.flatnonzero(all_words[ngrams >> plan.word_bits] & plan.is_word[ngrams & word_mask])
    sources = plan.tag_sources[tags_of(plan, runs.keys[kept])]
    ngrams, groups, counts = _by_group(plan, ngrams[kept], sources, runs.counts[kept])

    # A source's singletons are listed only if other sources have them too, so leave them all out.
    listed = np.flatnonzero(counts >= plan.least_count)
    top = listed[_best(groups[listed], counts[listed])]
    columns, rows = [ngrams[top] & word_mask], ngrams[top] >> plan.word_bits
    words = []
    for each in reversed(contexts):
        words.append(each.words[rows])
        rows = each.parents[rows]
    frequencies = Histograms.of(groups[listed], counts[listed])
    return Figures(frequencies, groups[top], counts[top], np.column_stack(words + columns))


def word_figures(plan: Plan, contexts: Contexts, pairs: Runs) -> Figures:
    words = contexts.words[pairs.keys >> (plan.word_bits + plan.tag_bits + 1)].astype(np.int64)
    sources = plan.tag_sources[tags_of(plan, pairs.keys)]
    keys, counts = sum_by_key(words * plan.sources + sources, pairs.counts)
    kept = plan.is_word[keys // plan.sources]
    words, groups, counts = _by_group(plan, *np.divmod(keys[kept], plan.sources), counts[kept])
    top = _best(groups, counts)
    return Figures(Histograms.of(groups, counts), groups[top], counts[top], words[top, None])


def merge_figures(parts: Sequence[Figures]) -> Figures:
    frequencies, *columns = zip(*parts, strict=True)
    groups, counts, words = (np.concatenate(column) for column in columns)
    top = _best(groups, counts)
    return Figures(Histograms.merge(frequencies), groups[top], counts[top], words[top])


def _by_group(plan: Plan, ngrams: Ints, sources: Ints, counts: Ints) -> tuple[Ints, Ints, Ints]:
    """Sum rows that are sorted by n-gram and source: once for each source, once for the whole."""
    by_source = run_starts(ngrams * plan.sources + sources)
    whole = run_starts(ngrams)
    return (
        np.concatenate([ngrams[by_source], ngrams[whole]]),
        np.concatenate([sources[by_source], np.full(len(whole), plan.sources)]),
        np.concatenate([sum_runs(counts, by_source), sum_runs(counts, whole)]),
    )


def _best(groups: Ints, counts: Ints) -> Ints:
    """The rows of each group's greatest counts. Of equal ones the earlier wins."""
    greatest = int(counts.max(initial=0))
    _, order = sort_with_order(groups << bits_for(greatest) | greatest - counts)
    starts = run_starts(groups[order])
    return order[expand_ranges(starts, np.minimum(run_lengths(starts, len(order)), TOP))]
