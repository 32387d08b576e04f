"""The words that a model lists after one context."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import cast

_SORTED_AT_ONCE = 40
_HEAD, _MOST_HEADS = 16, 2048
# A cost's high byte, rounded to whole nats.
_TIER_OF_HIGH_BYTE = bytes(byte >> 3 for byte in range(256))
_TIERS = 32
_Columns = tuple[Sequence[int], Sequence[int], Sequence[int]]  # The last three of `ContextBlock`.


class Followers:
    """Rows `start` to `end` of columns that are sorted by word id."""

    __slots__ = ("_heads", "_tiers", "backoff", "costs", "end", "packed_counts", "start", "words")

    def __init__(self, columns: _Columns, start: int, end: int, backoff: int) -> None:
        self.words, self.costs, self.packed_counts = columns
        self.start, self.end, self.backoff = start, end, backoff
        self._tiers = b""
        self._heads: dict[tuple[int, int], list[tuple[int, int]]] = {}  # The best of long slices.

    def row_of(self, word: int) -> int | None:
        row = bisect_left(self.words, word, self.start, self.end)
        return row if row < self.end and self.words[row] == word else None

    def ranked(self, first: int, last: int) -> Iterable[tuple[int, int]]:
        """(cost, word) for these rows, best first, ties in the order of spelling."""
        if last - first <= _SORTED_AT_ONCE:
            return sorted(zip(self.costs[first:last], self.words[first:last], strict=True))
        head = self._heads.get((first, last))
        if head is None:
            if len(self._heads) >= _MOST_HEADS:
                self._heads.clear()
            head = self._heads[first, last] = list(islice(self._ranked_by_tier(first, last), _HEAD))
        return chain(head, islice(self._ranked_by_tier(first, last), _HEAD, None))

    def _ranked_by_tier(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        """Sort one tier of cost at a time. `bytes.find` skips the other rows at memchr's speed."""
        if not self._tiers:
            high_bytes = bytes(cast(bytes, self.costs))[1::2]
            self._tiers = high_bytes.translate(_TIER_OF_HIGH_BYTE)
        find, costs, words = self._tiers.find, self.costs, self.words
        for tier in range(_TIERS):
            found = []
            row = find(tier, first, last)
            while row >= 0:
                found.append((costs[row], words[row]))
                row = find(tier, row + 1, last)
            found.sort()
            yield from found
