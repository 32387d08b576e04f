"""A word's other forms, found in the vocabulary itself, so that no language needs a list.

Two endings alternate if many stems take both (Gaussier 1999). Each is counted with the stem's last
letter, which tells `bake, baked` from `car, card`.
"""

from bisect import bisect_left
from collections import Counter
from functools import cached_property, lru_cache

from swiftype.model.ngram.store.vocabulary import LAST_CHARACTER, Vocabulary

_SHORTEST_STEM = 3
_LONGEST_ENDING = 6
# The sample is runs of neighbours, since a stem's words stand together.
_RUNS, _RUN_LENGTH = 100, 256
_MOST_STEMS = 1000  # Looked at for one ending.
_LEAST_SHARE = 0.02  # Beside the commonest alternation of the same word, a rarer one is chance.
_LEAST_STEMS = 3  # So is one that fewer stems show, unless the vocabulary is too small to tell.
_SMALL_VOCABULARY = 5000


class Endings:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._alternatives = lru_cache(256)(self._count_alternatives)

    def other_forms(self, word: str) -> dict[str, float]:
        """Folded words of the vocabulary, each with how usual its alternation is, up to 1."""
        counts: dict[str, int] = {}
        shortest = max(min(len(word), _SHORTEST_STEM), len(word) - _LONGEST_ENDING)
        for length in range(shortest, len(word) + 1):
            stem, alternatives = word[:length], self._alternatives(word[length - 1 :])
            for other in self._vocabulary.spellings(*self._vocabulary.starting_with(stem)):
                if _parts_at(length, word, other):
                    counts[other] = max(alternatives[other[length:]], 1)
        most = max(counts.values(), default=1)
        least = max(_LEAST_SHARE * most, _LEAST_STEMS * (len(self._sample) > _SMALL_VOCABULARY))
        return {other: count / most for other, count in counts.items() if count >= least}

    @cached_property
    def _sample(self) -> list[str]:
        size = len(self._vocabulary)
        starts = range(0, size, max(size // (_RUNS * _RUN_LENGTH), 1) * _RUN_LENGTH)
        runs = (self._vocabulary.spellings(low, min(low + _RUN_LENGTH, size)) for low in starts)
        return [word for run in runs for word in run]

    def _count_alternatives(self, tail: str) -> Counter[str]:
        """For a stem's last letter and an ending: how many stems take each other ending too."""
        sample, counts = self._sample, Counter[str]()
        shortest = _SHORTEST_STEM + len(tail) - 1
        words = [word for word in sample if word.endswith(tail) and len(word) >= shortest]
        stride = len(words) // _MOST_STEMS + 1
        for word in words[::stride]:
            length = len(word) - len(tail) + 1
            low = bisect_left(sample, word[:length])
            for other in sample[low : bisect_left(sample, word[:length] + LAST_CHARACTER, low)]:
                if _parts_at(length, word, other):
                    counts[other[length:]] += stride
        return counts


def _parts_at(length: int, word: str, other: str) -> bool:
    """Whether two words with a stem of this length go on differently, by no more than an ending."""
    is_short = len(other) <= length + _LONGEST_ENDING
    return is_short and word[length : length + 1] != other[length : length + 1]
