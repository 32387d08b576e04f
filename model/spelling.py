"""Known words that some typed letters may have been meant for, and how likely each slip is."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby, islice

from swiftype.model.ngrams import NgramModel
from swiftype.model.tokeniser import is_word

MOST_WORDS = 150_000  # Of a larger vocabulary, only the commonest are corrected to.
_SOUNDED_WORDS = 30_000
_COMMON_FREQUENCY = 2e-6
_SLIPS_ARE_RARER_BY = 1000

# How likely someone is to type these letters when they mean the word.
MARKS_LEFT_OUT = 0.1
_BY_EDITS = (MARKS_LEFT_OUT, 2e-3, 1e-5, 1e-7)
_UNFINISHED = 2e-4
_BY_SOUND = 3e-6
_SAME_SOUND_BONUS = 8
_SAME_LETTERS_BONUS = 5  # Letters swapped, doubled or not doubled.
_WRONG_START_PENALTY = 0.2

_UNMARKED = str.maketrans({"'": None, "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def without_marks(word: str) -> str:
    """The word as it is typed by someone who leaves out accents and apostrophes."""
    if word.isascii():
        return word.replace("'", "")
    letters = unicodedata.normalize("NFD", word).translate(_UNMARKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class _Shelf:
    """The words with one first letter, in the shapes that a search needs."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        self._beginnings: dict[int, list[str]] = {}

    @cached_property
    def by_length(self) -> dict[int, list[str]]:
        return {size: list(words) for size, words in groupby(sorted(self._words, key=len), len)}

    @cached_property
    def marked(self) -> list[tuple[str, str]]:
        plain = (word for word in self._words if "'" in word or not word.isascii())
        return sorted((bare, word) for word in plain if (bare := without_marks(word)) != word)

    def beginnings(self, size: int) -> list[str]:
        if size not in self._beginnings:
            found = (word[:size] for word in self._words if len(word) > size)
            self._beginnings[size] = list(dict.fromkeys(found))
        return self._beginnings[size]


class Speller:
    """Searches the words that share the first letter, and tries other first letters one by one."""

    def __init__(self, model: NgramModel) -> None:
        self._model = model
        self._shelf = lru_cache(128)(self._make_shelf)
        self._has_sounds = model.tokeniser.language.code == "en"
        self.is_slip = lru_cache(4096)(self._is_slip)
        self.looks_wrong = lru_cache(4096)(self._looks_wrong)

    def with_marks(self, typed: str, most: int) -> list[str]:
        """Words that start like `typed` but for accents and apostrophes. Shortest first."""
        bare = without_marks(typed)
        found = []
        for initial in self._initials.get(bare[:1], ()):
            marked = self._shelf(initial).marked
            for other, word in islice(marked, bisect_left(marked, (bare,)), None):
                if not other.startswith(bare) or len(found) > 50 * most:
                    break
                if not word.startswith(typed):
                    found.append(word)
        return sorted(found, key=len)[:most]

    def whole_words(self, typed: str) -> dict[str, float]:
        from rapidfuzz.distance import OSA

        most_edits = 1 if len(typed) < 4 else 2 if len(typed) < 8 else 3
        by_length = self._shelf(typed[0]).by_length
        edits = dict.fromkeys(self._other_starts(typed), 1)
        for size in range(len(typed) - most_edits, len(typed) + most_edits + 1):
            edits.update(_within(typed, by_length.get(size, []), most_edits))
        edits.pop(typed, None)
        fewest = min(edits.values(), default=9)
        found = {word: _BY_EDITS[n] for word, n in edits.items() if n <= fewest + 1}
        letters = set(typed)
        for word in found:
            found[word] *= _SAME_LETTERS_BONUS if set(word) == letters else 1
            found[word] *= _WRONG_START_PENALTY if word[0] != typed[0] else 1
        if self._has_sounds and typed.isascii():
            sound = _sound(typed)
            for word in found:
                found[word] *= _SAME_SOUND_BONUS if _sound(word) == sound else 1
            for word in self._by_sound.get(sound, ()) if fewest > 1 or len(typed) > 3 else ():
                likeness = OSA.normalized_similarity(typed, word)
                found.setdefault(word, _BY_SOUND * 30**likeness)
        found.pop(typed, None)
        return found

    def beginnings(self, typed: str) -> dict[str, float]:
        """Beginnings of longer words that are one slip away from `typed`."""
        shelf = self._shelf(typed[0])
        return {
            beginning: _UNFINISHED
            for size in (len(typed), len(typed) + 1)
            for beginning, _ in _within(typed, shelf.beginnings(size), 1)
            if not beginning.startswith(typed) and not beginning.startswith(typed[:-1])
        }

    def _is_slip(self, typed: str) -> bool:
        """Whether an unknown word looks like a mistake for a common one."""
        from rapidfuzz.distance import OSA

        def is_common(word: str) -> bool:
            return self._model.frequency(self._model.find(word) or 0) > _COMMON_FREQUENCY

        def is_near(word: str) -> bool:
            if typed in (word + "s", word + "'s") and len(word) > 3:
                return False
            edits = OSA.distance(typed, word)
            return edits == 1 or (edits == 2 and len(typed) > 6 and _sound(word) == _sound(typed))

        return len(typed) > 2 and any(is_near(w) and is_common(w) for w in self.whole_words(typed))

    def is_rare_slip(self, word_id: int) -> bool:
        """Whether a known word is one edit from a word that is a thousand times commoner."""
        vocabulary = self._model.vocabulary
        least = vocabulary.count(word_id) * _SLIPS_ARE_RARER_BY
        return self._model.frequency(word_id) < _COMMON_FREQUENCY * 10 and any(
            chance >= _BY_EDITS[1] and vocabulary.count(self._model.find(word) or 0) > least
            for word, chance in self.whole_words(vocabulary.spelling(word_id)).items()
        )

    def _looks_wrong(self, typed: str) -> bool:
        """Whether an unknown word is near enough to a known one to be underlined."""
        chances = self.whole_words(typed).values() if len(typed) > 2 else ()
        return any(chance >= _BY_SOUND for chance in chances)

    def _other_starts(self, typed: str) -> Iterator[str]:
        tries = [typed[1:], typed[1:2] + typed[0] + typed[2:]]
        for initial in self._common_initials:
            tries += [initial + typed, initial + typed[1:]]
        return (word for word in tries if word in self._common)

    def _make_shelf(self, initial: str) -> _Shelf:
        low, high = self._model.starting_with(initial)
        spellings = self._model.vocabulary.spellings(low, high)
        if len(self._model.vocabulary) <= MOST_WORDS:
            return _Shelf(spellings)
        costs, limit = self._model.store.unigrams.costs[low:high], self._cost_of_rank(MOST_WORDS)
        return _Shelf([word for word, cost in zip(spellings, costs, strict=True) if cost <= limit])

    def _cost_of_rank(self, rank: int) -> int:
        """About the cost of the word of this rank, from an even sample of the words."""
        costs = self._model.store.unigrams.costs
        step = len(costs) // 2000 + 1
        sample = sorted(costs[::step])
        return sample[rank // step] - 1 if rank // step < len(sample) else 1 << 16

    @cached_property
    def _initials(self) -> dict[str, list[str]]:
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
    def _common(self) -> frozenset[str]:
        limit = self._cost_of_rank(_SOUNDED_WORDS)
        words = zip(self._model.vocabulary, self._model.store.unigrams.costs, strict=True)
        return frozenset(word for word, cost in words if cost <= limit and is_word(word))

    @cached_property
    def _common_initials(self) -> list[str]:
        return sorted({word[0] for word in self._common})[:100]

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._common:
            found[_sound(word)].append(word)
        return found


def _within(typed: str, words: list[str], most_edits: int) -> list[tuple[str, int]]:
    # Imported here: most keystrokes need no correction, and start-up need not wait for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
    return [(word, int(edits)) for word, edits, _ in found]


def _sound(word: str) -> str:
    import jellyfish

    # Metaphone keeps a first vowel, and that is just what a speller by ear gets wrong.
    key: str = jellyfish.metaphone(word.replace("'", ""))
    return "A" + key[1:] if key[:1] in "EIOU" else key
