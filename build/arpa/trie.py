"""Numbers for n-grams and for every run of words inside them.

A model needs a row for each suffix of a context, and ARPA readers want each prefix and suffix of
an n-gram listed. Pruning can drop any of them, so both directions fill in this one tree.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Ints, bits_for, run_starts, sort_with_order

_ROWS_AT_ONCE = 1 << 18


class Nodes(NamedTuple):
    """The n-grams of one order, sorted by suffix and then first word, as contexts are stored."""

    first_words: Ints
    last_words: Ints
    prefixes: Ints  # This and the next are nodes of the order below.
    suffixes: Ints


def make_trie(tables: Sequence[Ints], words: int, order: int) -> tuple[list[Nodes], list[Ints]]:
    """A table has a row of word ids for each n-gram. Gives the nodes by order, and each row's."""
    every_word, root = np.arange(words, dtype=np.uint32), np.zeros(words, np.uint32)
    levels = [Nodes(every_word, every_word, root, root)]
    word_bits = bits_for(words)
    # In each column, the node of the run of `length` words that starts there.
    runs = [table.astype(np.uint32) for table in tables]
    for length in range(2, order + 1):
        found = [_distinct(keys) for keys, _ in _longer_runs(tables, runs, length, word_bits)]
        distinct = _distinct(np.concatenate([np.empty(0, np.int64), *found]))
        del found
        prefixes = np.empty(len(distinct), np.uint32)
        for keys, shorter in _longer_runs(tables, runs, length, word_bits):
            # Sorted keys are sought several times faster, for the cache's sake.
            keys, places = sort_with_order(keys)
            nodes = np.empty(len(keys), np.intp)
            nodes[places] = distinct.searchsorted(keys)
            prefixes[nodes] = shorter.ravel()
            shorter[:] = nodes.reshape(shorter.shape)
        suffixes = (distinct >> word_bits).astype(np.uint32)
        first_words = (distinct & (1 << word_bits) - 1).astype(np.uint32)
        levels.append(Nodes(first_words, levels[-1].last_words[suffixes], prefixes, suffixes))
    return levels, [each[:, 0].copy() for each in runs]


def words_of(levels: Sequence[Nodes], nodes: Ints) -> Iterator[Ints]:
    """Columns of word ids in reading order, for some nodes of the last level."""
    for level in reversed(levels):
        yield level.first_words[nodes]
        nodes = level.suffixes[nodes]


def _longer_runs(
    tables: Sequence[Ints], runs: Sequence[Ints], length: int, word_bits: int
) -> Iterator[tuple[Ints, Ints]]:
    """In batches: the keys of the runs of this length, and a view of their prefixes' nodes."""
    for table, shorter in zip(tables, runs, strict=True):
        starts = table.shape[1] - length + 1
        for first in range(0, len(table) if starts > 0 else 0, _ROWS_AT_ONCE):
            rows = slice(first, first + _ROWS_AT_ONCE)
            suffixes = shorter[rows, 1 : starts + 1].astype(np.int64)
            yield (suffixes << word_bits | table[rows, :starts]).ravel(), shorter[rows, :starts]


def _distinct(keys: Ints) -> Ints:
    keys.sort()
    return keys[run_starts(keys)]
