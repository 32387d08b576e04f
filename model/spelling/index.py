"""A model's words in the shapes that searches for corrections need, each made when first used."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import compress, groupby

from swiftype.model.ngram.model import NgramModel
from swiftype.model.spelling.sounds import sound_of

MOST_WORDS = 150_000  # Of a larger vocabulary, only the commonest are corrected to.
COMMON_WORDS = 20_000

_UNMARKED = str.maketrans({"'": None, "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Metaphone's first sounds, and the letters that words with them can start with.
_LETTERS_OF_SOUND = {
    **{"0": "t", "A": "aeiouyh", "F": "fpv", "H": "hw", "J": "jgd", "K": "kcqg", "N": "nkgpm"},
    **{"R": "rw", "S": "scpxz", "T": "td", "W": "wo", "X": "sct", "Y": "yue"},
}


def without_marks(word: str) -> str:
    """The word as it is typed by someone who leaves out accents and apostrophes."""
    if word.isascii():
        return word.replace("'", "")
    letters = unicodedata.normalize("NFD", word).translate(_UNMARKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _by_length(words: list[str]) -> dict[int, list[str]]:
    return {size: list(group) for size, group in groupby(sorted(words, key=len), len)}


class InitialIndex:
    """The words with one first letter."""

    def __init__(self, words: list[str], common: list[str]) -> None:
        self._words, self._common = words, common
        self._beginnings: dict[int, list[str]] = {}

    @cached_property
    def by_length(self) -> dict[int, list[str]]:
        return _by_length(self._words)

    @cached_property
    def common_by_length(self) -> dict[int, list[str]]:
        return _by_length(self._common)

    @cached_property
    def by_sound(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._common:
            found[sound_of(word)].append(word)
        return found

    def beginnings(self, size: int) -> list[str]:
        if size not in self._beginnings:
            found = [word[:size] for word in self._common if len(word) > size]
            self._beginnings[size] = list(dict.fromkeys(found))
        return self._beginnings[size]

    def marked(self, bare: str, most: int) -> list[str]:
        """Words with accents or apostrophes that start with `bare` once those are gone."""
        marked, possessives = self._marked
        first = bisect_left(marked, (bare,))
        found = [word for other, word in marked[first : first + most] if other.startswith(bare)]
        # Nearly every noun has a possessive, so it is meant only once its s is typed.
        return [*found, possessives[bare]] if bare in possessives else found

    @cached_property
    def _marked(self) -> tuple[list[tuple[str, str]], dict[str, str]]:
        odd = [word for word in self._words if "'" in word or not word.isascii()]
        pairs = [(bare, word) for word in odd if (bare := without_marks(word)) != word]
        possessives = {bare: word for bare, word in pairs if word.endswith("'s")}
        return sorted(pair for pair in pairs if not pair[1].endswith("'s")), possessives


class SpellingIndex:
    def __init__(self, model: NgramModel) -> None:
        self._model = model
        self.of = lru_cache(128)(self._make)

    def sounding_like(self, sound: str) -> list[str]:
        letters = _LETTERS_OF_SOUND.get(sound[:1], sound[:1].lower())
        return [word for letter in letters for word in self.of(letter).by_sound.get(sound, ())]

    @cached_property
    def initials(self) -> dict[str, list[str]]:
        """The first letters that words have, by that letter without its accent."""
        vocabulary, found = self._model.vocabulary, defaultdict(list)
        word = 0
        while word < len(vocabulary):
            initial = vocabulary.spelling(word)[0]
            if initial.isalpha():
                found[without_marks(initial)].append(initial)
            word = max(vocabulary.starting_with(initial)[1], word + 1)
        return found

    @cached_property
    def commonest(self) -> dict[str, list[str]]:
        """The few words that are worth a guess at another first letter, by their other letters."""
        model, found = self._model, defaultdict(list)
        is_commonest = map(self._cost_limits[2].__ge__, model.store.unigrams.costs)
        for word in map(
            model.vocabulary.spelling, compress(model.store.unigrams.words, is_commonest)
        ):
            found[word[1:]].append(word)
        return found

    def _make(self, initial: str) -> InitialIndex:
        low, high = self._model.starting_with(initial)
        spellings = self._model.vocabulary.spellings(low, high)
        costs = self._model.store.unigrams.costs[low:high]
        words, common = (
            list(compress(spellings, map(limit.__ge__, costs))) for limit in self._cost_limits[:2]
        )
        return InitialIndex(words, common)

    @cached_property
    def _cost_limits(self) -> list[int]:
        """About the greatest costs among the most, the common and the commonest words."""
        costs = self._model.store.unigrams.costs
        step = len(costs) // 2000 + 1
        sample = sorted(costs[::step])
        rows = (rank // step for rank in (MOST_WORDS, COMMON_WORDS, COMMON_WORDS // 2))
        return [sample[row] - 1 if row < len(sample) else 1 << 16 for row in rows]
