"""Known words that some typed letters may have been meant for, and how likely each typo is."""

from functools import lru_cache

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.spelling.index import SpellingIndex, without_marks
from swiftype.model.spelling.sounds import sound_of

# In English, about the commonest 25,000 words and the commonest 5,000.
_COMMON_FREQUENCY, _VERY_COMMON_FREQUENCY = 2e-6, 2e-5
_TYPOS_ARE_RARER_BY = 1000
_MOST_GUESSES = 12

# How likely someone is to type these letters when they mean the word.
MARKS_LEFT_OUT = 0.1
_BY_EDITS = (MARKS_LEFT_OUT, 2e-3, 1e-5, 1e-7)  # By Damerau's (1964) distance.
_UNFINISHED = 6e-4  # One edit in a word's beginning.
_BY_SOUND = 3e-6  # The same sound alone. Likeness in spelling raises it up to 30 times.
_SAME_SOUND_BONUS = 8
_SAME_LETTERS_BONUS = 5  # Letters swapped, doubled or not doubled.
_WRONG_START_PENALTY = 0.2


class Speller:
    """Searches the words that share the first letter, and the commonest that do not."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        model = self._model = dictionary.model
        self._index = SpellingIndex(model)
        self._has_sounds = bool(dictionary.language.words("metaphone"))
        self.with_marks = lru_cache(4096)(self._with_marks)
        self.is_typo = lru_cache(4096)(self._is_typo)
        self.is_capitalised_typo = lru_cache(4096)(self._is_capitalised_typo)
        self.looks_wrong = lru_cache(4096)(self._looks_wrong)

    def close_words(self, typed: str) -> dict[str, float]:
        """Common words that are one edit away. This search is quick."""
        by_length = self._index.of(typed[0]).common_by_length
        return self._error_probabilities(typed, _edits(typed, by_length, 1))

    def whole_words(self, typed: str) -> dict[str, float]:
        """Any words that are a few edits away, or that sound alike."""
        most_edits = 1 if len(typed) < 4 else 2 if len(typed) < 8 else 3
        edits = dict.fromkeys(self._other_starts(typed), 1)
        edits |= _edits(typed, self._index.of(typed[0]).by_length, most_edits)
        found = self._error_probabilities(typed, edits)
        if self._has_sounds and typed.isascii():
            from rapidfuzz.distance import OSA

            for word in self._index.sounding_like(sound_of(typed)):
                by_sound = _BY_SOUND * 30 ** OSA.normalized_similarity(typed, word)
                found[word] = max(found.get(word, 0) * _SAME_SOUND_BONUS, by_sound)
        found.pop(typed, None)
        if len(found) <= _MOST_GUESSES:
            return found
        likeliest = sorted(found, key=lambda word: (-found[word] * self._frequency(word), word))
        return {word: found[word] for word in likeliest[:_MOST_GUESSES]}

    def among(self, typed: str, words: list[str]) -> dict[str, float]:
        """Those of some words from outside the model that are an edit or two away."""
        most_edits = 1 if len(typed) < 6 else 2
        return self._error_probabilities(typed, _edits(typed, {len(typed): words}, most_edits))

    def beginnings(self, typed: str) -> dict[str, float]:
        """Beginnings of longer words that are one typo away from `typed`."""
        words = self._index.of(typed[0])
        by_length = {size: words.beginnings(size) for size in (len(typed), len(typed) + 1)}
        sound = sound_of(typed) if self._has_sounds and typed.isascii() else None
        return {
            beginning: _UNFINISHED
            * (_SAME_LETTERS_BONUS if set(beginning) == set(typed) else 1)
            * (_SAME_SOUND_BONUS if sound and sound_of(beginning) == sound else 1)
            for beginning in _edits(typed, by_length, 1)
            if not beginning.startswith(typed[:-1])
        }

    def is_right(self, word: str) -> bool:
        """Known, and not just because the corpus had the same typo a few times."""
        if word in self.dictionary.filter.preferred:
            return False
        if self.dictionary.is_users_own(word):
            return True
        word_id = self._model.find(word)
        if word_id is None:
            return False
        return self._model.store.header.checked_words or not self._is_rare_typo(word_id)

    def _is_rare_typo(self, word_id: int) -> bool:
        """Whether a known word is one edit from a word that is a thousand times commoner."""
        vocabulary = self._model.vocabulary
        least = vocabulary.count(word_id) * _TYPOS_ARE_RARER_BY
        return self._model.frequency(word_id) < _COMMON_FREQUENCY * 10 and any(
            vocabulary.count(self._model.find(word) or 0) > least
            for word in self.close_words(vocabulary.spelling(word_id))
        )

    def _with_marks(self, typed: str) -> list[str]:
        """Words that start like `typed` but for accents and apostrophes."""
        bare = without_marks(typed)
        found = [
            word
            for initial in self._index.initials.get(bare[:1], ())
            for word in self._index.of(initial).marked(bare, 50 * _MOST_GUESSES)
            if not word.startswith(typed)
        ]
        if len(found) > _MOST_GUESSES:
            found.sort(key=self._frequency, reverse=True)
        return found[:_MOST_GUESSES]

    def _is_typo(self, typed: str) -> bool:
        """Whether an unknown word looks like a mistake for a common one."""
        return len(typed) > 2 and any(
            probability >= _BY_EDITS[2] * _SAME_SOUND_BONUS * (1 if len(typed) > 6 else 5)
            and self._frequency(word) > _COMMON_FREQUENCY
            and not (typed in (word + "s", word + "'s") and len(word) > 3)
            for word, probability in self.whole_words(typed).items()
        )

    def _is_capitalised_typo(self, typed: str) -> bool:
        """Like `is_typo`, for a word with a capital in mid-sentence.

        That is most often a name, but not if it is `Teh`, or `Febuary`, whose capital is the
        intended word's own, as that of any German noun is.
        """
        if not self.is_typo(typed):
            return False
        has_nouns = bool(self._model.tokeniser.language.words("capital_nouns"))
        for word, probability in self.whole_words(typed).items():
            if probability < _BY_EDITS[1] * _WRONG_START_PENALTY or typed in (
                word + "s",
                word + "'s",
            ):
                continue
            forms = self._model.vocabulary.forms(self._model.find(word) or 0)
            has_capital = forms[0][0].isupper() or (has_nouns and forms[1].istitle())
            least = _COMMON_FREQUENCY if has_nouns and has_capital else _VERY_COMMON_FREQUENCY
            # Short names often differ by a letter: Dariel is no typo for Daniel.
            is_too_near = len(typed) > (5 if len(typed) < len(word) else 7)
            is_swapped = sorted(word) == sorted(typed)
            if self._frequency(word) > least and (is_swapped or (has_capital and is_too_near)):
                return True
        return False

    def _looks_wrong(self, typed: str) -> bool:
        """Whether an unknown word is near enough to a known one to be underlined."""
        probabilities = self.whole_words(typed).values() if len(typed) > 2 else ()
        return any(probability >= _BY_SOUND for probability in probabilities)

    def _frequency(self, word: str) -> float:
        return self._model.frequency(self._model.find(word) or 0)

    def _other_starts(self, typed: str) -> list[str]:
        """The first letter is wrong, missing, one too many, or swapped with the second."""
        by_rest = self._index.commonest
        tries = [typed[1:], typed[1:2] + typed[0] + typed[2:]]
        known = [word for word in tries if word and self._model.find(word) is not None]
        return [*by_rest.get(typed[1:], ()), *by_rest.get(typed, ()), *known]

    @staticmethod
    def _error_probabilities(typed: str, edits: dict[str, int]) -> dict[str, float]:
        edits.pop(typed, None)
        fewest, letters = min(edits.values(), default=0), set(typed)
        return {
            word: _BY_EDITS[count]
            * (_SAME_LETTERS_BONUS if set(word) == letters else 1)
            * (_WRONG_START_PENALTY if word[0] != typed[0] else 1)
            for word, count in edits.items()
            if count <= fewest + 1
        }


def _edits(typed: str, by_length: dict[int, list[str]], most: int) -> dict[str, int]:
    # Imported here: most keystrokes need no correction, and start-up need not wait for it.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    return {
        word: int(edits)
        for size in range(len(typed) - most, len(typed) + most + 1)
        for word, edits, _ in extract(
            typed, by_length.get(size, ()), scorer=OSA.distance, score_cutoff=most, limit=None
        )
    }
