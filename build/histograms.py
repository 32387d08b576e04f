"""How often each value occurs, for several groups at once, in a form that can be merged."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from swiftype.build.arrays import Ints, count_runs, sum_by_key

_VALUE_BITS = 38  # More than any count needs, and 25 are left for the group.
_VALUE_MASK = (1 << _VALUE_BITS) - 1


class Histograms(NamedTuple):
    keys: Ints  # group << _VALUE_BITS | value
    times: Ints

    @classmethod
    def of(cls, groups: Ints, values: Ints) -> Self:
        return cls(*count_runs(np.sort(groups.astype(np.int64) << _VALUE_BITS | values)))

    @classmethod
    def of_table(cls, times: Ints) -> Self:
        """From a row for each group and a column for each value."""
        groups, values = np.nonzero(times)
        return cls(groups << _VALUE_BITS | values, times[groups, values])

    @classmethod
    def merge(cls, parts: Sequence[Self]) -> Self:
        return cls(*sum_by_key(*(np.concatenate(column) for column in zip(*parts, strict=True))))

    def regroup(self, new_groups: Ints) -> Self:
        keys = new_groups[self.keys >> _VALUE_BITS] << _VALUE_BITS | self.keys & _VALUE_MASK
        return type(self)(keys, self.times)

    def pairs(self, group: int | None = None) -> list[list[int]]:
        """[value, times] in rising order, for one group or for all together."""
        if group is None:
            columns = sum_by_key(self.keys & _VALUE_MASK, self.times)
        else:
            rows = slice(*self.keys.searchsorted([group << _VALUE_BITS, group + 1 << _VALUE_BITS]))
            columns = self.keys[rows] & _VALUE_MASK, self.times[rows]
        found: list[list[int]] = np.column_stack(columns).tolist()
        return found

    def windows(self, size: int, group: int | None = None) -> int:
        """Taking the values as lengths of runs: how many windows of this size fit into them."""
        return sum(max(length - size + 1, 0) * times for length, times in self.pairs(group))
