"""Confidence intervals by the paired bootstrap (Koehn 2004).

Whole lines are resampled, as their words are not independent.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats
from swiftype.model.evaluation import Sums, scores_of

CONFIDENCE = 95
_RESAMPLES = 1000


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


class Bootstrap:
    """One model's scores on some lines, and on many draws from them.

    The same seed gives every model the same draws, so their differences are paired.
    """

    def __init__(self, lines: Sequence[Sums], seed: int) -> None:
        table = np.array(lines, np.int64)
        generator = np.random.default_rng(abs(seed))
        draws = (generator.integers(len(table), size=len(table)) for _ in range(_RESAMPLES))
        totals = [np.bincount(rows, minlength=len(table)) @ table for rows in draws]
        self._scores = [scores_of(Sums(*each.tolist())) for each in (table.sum(axis=0), *totals)]

    def interval(self, measure: str) -> Interval:
        """`measure` is a field of `Scores`."""
        return _interval(self._column(measure))

    def lead_over(self, other: "Bootstrap", measure: str) -> Interval:
        return _interval(self._column(measure) - other._column(measure))

    def _column(self, measure: str) -> Floats:
        return np.array([getattr(each, measure) for each in self._scores])


def _interval(values: Floats) -> Interval:
    tail = (100 - CONFIDENCE) / 2
    return Interval(float(values[0]), *np.percentile(values[1:], [tail, 100 - tail]).tolist())
