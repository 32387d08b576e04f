"""A model file's n-grams back as arrays, for the jobs that need all of them at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Ints, expand_ranges, offsets
from swiftype.model.ngram.store.reader import Store
from swiftype.model.ngram.store.records import BACKOFF_ZERO, BLOCK_COLUMN_TYPES, DEPTH_BITS


class StoredOrder(NamedTuple):
    """The contexts of one length, and their followers back to back."""

    contexts: Ints  # A row of word ids for each, in reading order.
    backoffs: Ints  # As costs.
    sizes: Ints
    words: Ints
    costs: Ints

    def ngrams(self) -> Ints:
        return np.column_stack([np.repeat(self.contexts, self.sizes, axis=0), self.words])


def stored_orders(store: Store, up_to: int) -> Iterator[StoredOrder]:
    """From pairs up to this order."""
    joined = [bytearray() for _ in BLOCK_COLUMN_TYPES[:-1]]  # All but the counts.
    for block in store.blocks(longest_context=up_to - 1):
        for column, values in zip(joined, block, strict=False):
            column += memoryview(values)  # type: ignore[arg-type]
    labels, backoffs, sizes, words, costs = map(np.frombuffer, joined, BLOCK_COLUMN_TYPES)
    depths, starts = labels & (1 << DEPTH_BITS) - 1, offsets(sizes)
    contexts, shorter_rows = np.empty((1, 0), np.uint32), np.array([-1])
    for depth in range(1, up_to):
        rows = np.flatnonzero(depths == depth)
        # Rows are a tree written depth first, so a parent is the last shorter context before.
        parents = shorter_rows.searchsorted(rows) - 1
        contexts = np.column_stack([labels[rows] >> DEPTH_BITS, contexts[parents]])
        own_sizes = sizes[rows].astype(np.int64)
        followers = expand_ranges(starts[rows], own_sizes)
        own_backoffs = backoffs[rows].astype(np.int32) - BACKOFF_ZERO
        yield StoredOrder(contexts, own_backoffs, own_sizes, words[followers], costs[followers])
        shorter_rows = rows
