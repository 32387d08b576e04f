"""What follows from a frequency spectrum: how many n-grams have each count."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from statistics import linear_regression
from typing import NamedTuple

from swiftype.model.ngram.store.statistics import Histogram

COVERAGE_SHARES = (50, 60, 70, 80, 90, 95, 98, 99)
_RANKS_PER_DECADE = 10
_GROWTH_STEPS = 40

Point = tuple[float, float]


class Diversity(NamedTuple):
    """Lexical diversity: the type-token ratio, and measures named after their authors.

    One is None where too few words leave it undefined.
    """

    ttr: float | None
    herdan_c: float | None
    carroll_cttr: float | None
    dugast_u: float | None
    yule_k: float | None


class PowerLaw(NamedTuple):
    slope: float
    factor: float

    def at(self, x: float) -> float:
        return self.factor * math.pow(x, self.slope)


class Spectrum:
    def __init__(self, histograms: Iterable[Histogram]) -> None:
        times: Counter[int] = Counter()
        for histogram in histograms:
            times.update(dict(histogram))  # type: ignore[arg-type]
        self.times = {count: times[count] for count in sorted(+times, reverse=True)}
        self._counts = list(self.times)
        # Entries and occurrences down to each count, and with it.
        self._ranks = list(accumulate(self.times.values()))
        self._covered = list(accumulate(count * n for count, n in self.times.items()))
        self.distinct = self._ranks[-1] if self._ranks else 0
        self.total = self._covered[-1] if self._covered else 0

    def rank_of(self, count: int) -> int:
        """Equal counts share the best rank."""
        return self.at_least(count + 1) + 1

    def at_least(self, count: int) -> int:
        return sum(n for each, n in self.times.items() if each >= count)

    def entries_needed(self, percent: int) -> int:
        """How many of the commonest n-grams it takes to cover this much of all occurrences."""
        if not self.total:
            return 0
        wanted = -(-self.total * percent // 100)
        row = bisect_left(self._covered, wanted)
        return self._ranks[row] - (self._covered[row] - wanted) // self._counts[row]

    def coverage_curve(self) -> list[Point]:
        points: list[Point] = []
        for rank, row in self._spaced_ranks():
            covered = self._covered[row] - (self._ranks[row] - rank) * self._counts[row]
            points.append((rank, 100 * covered / self.total))
        return points

    def rank_curve(self) -> list[Point]:
        return [(rank, self._counts[row]) for rank, row in self._spaced_ranks()]

    def zipf_fit(self) -> PowerLaw | None:
        """Zipf's law: count against rank, by least squares on log axes."""
        if len(points := self.rank_curve()) < 2:
            return None
        xs, ys = ([math.log(value) for value in axis] for axis in zip(*points, strict=True))
        slope, intercept = linear_regression(xs, ys)
        return PowerLaw(slope, math.exp(intercept))

    @property
    def unseen_share(self) -> float | None:
        """The chance that the next n-gram is a new one, in per cent: n₁ / N (Good 1953)."""
        return percent(self.times.get(1, 0), self.total)

    def growth_curve(self) -> list[Point]:
        """Distinct entries in a random share of the occurrences: the mean over all such samples.

        It is binomial interpolation (Baayen 2001, Word Frequency Distributions).
        """
        points: list[Point] = []
        for step in range(1, _GROWTH_STEPS + 1 if self.total else 0):
            share = (step / _GROWTH_STEPS) ** 2  # Closer together where the curve bends.
            missed = 0.0
            for count, n in reversed(self.times.items()):
                if (chance := (1 - share) ** count) < 1e-12:
                    break
                missed += n * chance
            points.append((share * self.total, self.distinct - missed))
        return points

    def diversity(self) -> Diversity:
        types, tokens = self.distinct, self.total
        if not tokens:
            return Diversity(None, None, None, None, None)
        log_types, log_tokens = math.log10(types), math.log10(tokens)
        squares = sum(count * count * n for count, n in self.times.items())
        return Diversity(
            ttr=types / tokens,
            herdan_c=ratio(log_types, log_tokens),
            carroll_cttr=types / math.sqrt(2 * tokens),
            dugast_u=ratio(log_tokens**2, log_tokens - log_types),
            yule_k=1e4 * (squares - tokens) / tokens**2,
        )

    def _spaced_ranks(self) -> list[tuple[int, int]]:
        """Ranks evenly spaced on a log axis, each with the row of its count."""
        if not self.distinct:
            return []
        steps = range(int(math.log10(self.distinct) * _RANKS_PER_DECADE) + 1)
        ranks = {round(10 ** (step / _RANKS_PER_DECADE)) for step in steps} | {self.distinct}
        return [(rank, bisect_left(self._ranks, rank)) for rank in sorted(ranks)]


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def percent(part: float, whole: float) -> float | None:
    return ratio(100 * part, whole)
