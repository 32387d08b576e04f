"""What smoothing must know of the whole corpus before any part can be estimated."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from swiftype.build.arrays import Floats, Ints
from swiftype.build.count.corpus_counts import CorpusCounts
from swiftype.build.count.ngram_counts import OrderStats
from swiftype.build.estimate.discounts import KATZ_TRUSTED_ABOVE
from swiftype.build.estimate.smoothing import METHODS, Smoothing
from swiftype.build.options import BuildOptions
from swiftype.model.ngram.store.word_kinds import KINDS

_COUNTS = KATZ_TRUSTED_ABOVE + 2  # No formula asks how many n-grams have a greater count.


def fit_smoothing(counted: CorpusCounts, options: BuildOptions) -> Smoothing:
    method = METHODS[options.smoothing]
    continued_orders = range(1, options.order if method.uses_continuation_counts else 1)
    counts = counted.word_continuations if 1 in continued_orders else counted.text.lexicon.counts
    count_counts: list[Ints] = [np.bincount(counts[counts < _COUNTS], minlength=_COUNTS)]
    for stats in counted.order_stats:
        is_continued = stats.order in continued_orders
        listed = stats.continuation_counts if is_continued else _raw_count_counts(counted, stats)
        count_counts.append(listed.copy())
        count_counts[-1][1] += counted.singletons(stats.order)
    discounts = [method.discounts_for(each.tolist()) for each in count_counts]
    words = method.word_probabilities(counts, counted.word_weights, discounts[0])
    if options.dictionary:
        words += (_shares_of(options.dictionary, counted) - words) * options.dictionary_share
    return Smoothing(method, discounts, words)


def _raw_count_counts(counted: CorpusCounts, stats: OrderStats) -> Ints:
    """The statistics have them already, by kind of n-gram."""
    found = np.zeros(_COUNTS, np.int64)
    for kind in range(KINDS):
        for count, times in stats.figures.frequencies.pairs(counted.plan.sources * KINDS + kind):
            if count >= _COUNTS:
                break
            found[count] += times
    return found


def _shares_of(dictionary: Mapping[str, float], counted: CorpusCounts) -> Floats:
    frequencies: dict[str, float] = defaultdict(float)
    for form, frequency in dictionary.items():
        frequencies[counted.text.tokeniser.fold(form)] += frequency
    listed = counted.text.lexicon.by_word(frequencies)
    listed /= listed.sum()
    return listed
