"""A trie of contexts, cut into blocks that each fill a page of the file.

Input: the trie's levels, each sorted by parent and word.
Output: compressed blocks in key order, in which the contexts stand depth first.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from swiftype.build.arrays import Ints, expand_ranges, offsets, sum_by_row
from swiftype.build.estimate.trie_levels import TrieLevel
from swiftype.model.ngram.store import records
from swiftype.model.ngram.store.records import BLOCK_BYTES, DEPTH_BITS, Context, Entry

_AIM = 0.96 * BLOCK_BYTES  # A block that comes out too large must be compressed again.
_FIRST_BYTES_PER_ROW = 5.0  # Only a guess for the first block.


def pack_blocks(layers: Sequence[TrieLevel], writes_root: bool | None = None) -> list[Entry]:
    """Where several parts share one root context, `writes_root` says whether this one has it."""
    places, is_written = _depth_first(layers, writes_root)
    total = sum(int(mask.sum()) for mask in is_written)
    followers = sum(len(layer.words) for layer in layers)
    lengths = [total] * 3 + [followers] * 3
    columns = list(map(np.empty, lengths, records.BLOCK_COLUMN_TYPES))
    written = [np.flatnonzero(mask) for mask in is_written]
    for depth, (layer, place, rows) in enumerate(zip(layers, places, written, strict=True), 1):
        labels = layer.context_words << DEPTH_BITS | depth
        for column, values in zip(columns, (labels, layer.backoffs, layer.sizes), strict=False):
            column[place[rows]] = values[rows]
    starts = offsets(columns[2].astype(np.int64))
    for layer, place, rows in zip(layers, places, written, strict=True):
        targets = expand_ranges(starts[place[rows]], layer.sizes[rows])
        for column, values in zip(columns[3:], layer[4:], strict=True):
            column[targets] = values

    paths = [(place.data, layer.context_words) for place, layer in zip(places, layers, strict=True)]

    def context_at(row: int) -> Context:
        length = int(columns[0][row]) & ((1 << DEPTH_BITS) - 1)
        return tuple(int(words[bisect_right(place, row) - 1]) for place, words in paths[:length])

    return list(_cut([column.data for column in columns], starts, context_at))


def _depth_first(
    layers: Sequence[TrieLevel], writes_root: bool | None
) -> tuple[list[Ints], list[Ints]]:
    """Each context's row, and whether it has one: it or a longer one must change a score."""
    subtrees: list[Ints] = []
    is_written: list[Ints] = []
    below = np.zeros(len(layers[-1].sizes), np.int64)
    for depth in reversed(range(len(layers))):
        layer = layers[depth]
        has_row = (layer.sizes > 0) | (below > 0) | (layer.backoffs != records.BACKOFF_ZERO)
        if depth == 0 and writes_root is not None:
            has_row[:] = writes_root
        is_written.insert(0, has_row)
        subtrees.insert(0, below + has_row)
        parents = len(layers[depth - 1].sizes) if depth else 1
        below = sum_by_row(layer.parents, subtrees[0], parents).astype(np.int64)

    places: list[Ints] = []
    # Rows that stand before a parent's children, less the subtrees of earlier parents' children.
    shift = np.zeros(1, np.int64)
    for layer, subtree, has_row in zip(layers, subtrees, is_written, strict=True):
        places.append(offsets(subtree)[:-1] + shift[layer.parents])
        shift = places[-1] + has_row - offsets(subtree - has_row)[:-1]
    return places, is_written


def _cut(
    columns: list[memoryview], starts: Ints, context_at: Callable[[int], Context]
) -> Iterator[Entry]:
    """Guess from the last block how many rows fit, and take fewer if they do not."""
    compress = records.new_compressor().compress
    first_followers = starts.data
    loads = (starts + np.arange(len(starts))).data
    bytes_per_row = _FIRST_BYTES_PER_ROW
    start = 0
    while start < len(columns[0]):
        end = max(bisect_right(loads, loads[start] + _AIM / bytes_per_row) - 1, start + 1)
        followers = slice(first_followers[start], first_followers[end])
        rows = [column[start:end] for column in columns[:3]]
        value = compress(records.pack_block(rows + [column[followers] for column in columns[3:]]))
        if len(value) > BLOCK_BYTES / 2 and end > start + 1:
            bytes_per_row = len(value) / (loads[end] - loads[start])
        if len(value) <= BLOCK_BYTES or end == start + 1:
            yield records.context_key(context_at(start)), value
            start = end
