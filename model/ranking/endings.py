"""A word's other forms: the words of the vocabulary that have its Snowball stem.

Stemmers miss some endings, as in `happily` and German `macht`, and some languages have none. So an
ending also counts if many stems take both it and the word's own (Gaussier 1999). Each is counted
with the stem's last letter, which tells `bake, baked` from `car, card`.
"""

from bisect import bisect_left
from collections import Counter
from functools import cached_property, lru_cache

from swiftype.model.ngram.store.vocabulary import LAST_CHARACTER, Vocabulary
from swiftype.model.text.stems import StemWords, stemmer_for

_SHORTEST_STEM = 3
_LONGEST_ENDING = 6
# The sample is runs of neighbours, since a stem's words stand together.
_RUNS, _RUN_LENGTH = 100, 256
_MOST_STEMS = 1000  # Looked at for one ending.
_FEW_STEMS = 50  # With fewer, the ending is counted after any letter.
_MOST_STEMMED = 20_000  # Words, for one press of the key.
_LEAST_SHARE = 0.02  # Beside the commonest alternation of the same word, a rarer one is chance.
_LEAST_STEMS = 3  # So is one that fewer stems show, unless the vocabulary is too small to tell.
_SMALL_VOCABULARY = 5000
_LEAST_REGULARITY = 0.4  # Of the words with the longer ending, the share that have the shorter too.
_RAREST_BASE = 0.05  # Beside the longer word. A rarer one is not its base, as `hap` of `happy`.


class Endings:
    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self._vocabulary, self._language = vocabulary, language
        self._alternatives = lru_cache(256)(self._count_alternatives)

    def other_forms(self, word: str) -> dict[str, float]:
        """Folded words of the vocabulary, each with how sure a form of `word` it is, up to 1."""
        shares = self._alternations(word)
        if stem_words := stemmer_for(self._language):
            stem, *stems = stem_words([word, *shares])
            shares = {
                other: share
                for (other, share), its_stem in zip(shares.items(), stems, strict=True)
                if other.startswith(stem) or word.startswith(its_stem)
            }
        shares = {other: n for other, n in shares.items() if self._is_regular(word, other)}
        if stem_words:
            shares |= dict.fromkeys(self._with_same_stem(word, stem_words), 1.0)
        may_be_name = not self._is_written_small(word)
        return {w: n for w, n in shares.items() if may_be_name or self._is_written_small(w)}

    def _is_regular(self, word: str, other: str) -> bool:
        """Most words in `ily` have one in `y`, but few in `sted` have one in `s`."""
        if len(self._sample) <= _SMALL_VOCABULARY:
            return True
        shorter, longer = sorted((word, other), key=len)
        if shorter == other and self._count(shorter) < _RAREST_BASE * self._count(longer):
            return False
        length = next(n for n in range(len(shorter), 0, -1) if longer.startswith(shorter[:n]))
        alternatives, words = self._alternatives(longer[length - 1], longer[length:])
        return alternatives[shorter[length:]] >= _LEAST_REGULARITY * words

    def _count(self, word: str) -> int:
        number = self._vocabulary.find(word)
        return 0 if number is None else self._vocabulary.count(number)

    def _is_written_small(self, word: str) -> bool:
        number = self._vocabulary.find(word)
        return number is not None and word in self._vocabulary.forms(number)

    def _with_same_stem(self, word: str, stem_words: StemWords) -> list[str]:
        """The search is as wide as time allows, since `Häuser` parts from `Haus` early."""
        for length in range(1, len(word) + 1):
            low, high = self._vocabulary.starting_with(word[:length])
            if high - low <= _MOST_STEMMED:
                others = self._vocabulary.spellings(low, high)
                stem, *stems = stem_words([word, *others])
                return [w for w, s in zip(others, stems, strict=True) if s == stem and w != word]
        return []

    def _alternations(self, word: str) -> dict[str, float]:
        """Words that differ from `word` by a usual change of ending, and how usual it is."""
        counts: dict[str, int] = {}
        shortest = max(min(len(word), _SHORTEST_STEM), len(word) - _LONGEST_ENDING)
        for length in range(shortest, len(word) + 1):
            stem, ending = word[:length], word[length:]
            alternatives, stems = self._alternatives(stem[-1], ending)
            if ending and stems < _FEW_STEMS:
                alternatives, _ = self._alternatives("", ending)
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

    def _count_alternatives(self, letter: str, ending: str) -> tuple[Counter[str], int]:
        """For a stem's last letter and an ending: the stems that take each other one, and all."""
        sample, counts = self._sample, Counter[str]()
        tail, shortest = letter + ending, _SHORTEST_STEM + len(ending)
        words = [word for word in sample if word.endswith(tail) and len(word) >= shortest]
        stride = len(words) // _MOST_STEMS + 1
        for word in words[::stride]:
            length = len(word) - len(ending)
            low = bisect_left(sample, word[:length])
            for other in sample[low : bisect_left(sample, word[:length] + LAST_CHARACTER, low)]:
                if _parts_at(length, word, other):
                    counts[other[length:]] += stride
        return counts, len(words)


def _parts_at(length: int, word: str, other: str) -> bool:
    """Whether two words with a stem of this length go on differently, by no more than an ending."""
    is_short = len(other) <= length + _LONGEST_ENDING
    return is_short and word[length : length + 1] != other[length : length + 1]
