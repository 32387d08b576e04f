"""One language's sources of words: what stays the same from keystroke to keystroke."""

from functools import lru_cache
from typing import TYPE_CHECKING

from swiftype.model.dictionary.noun_capitals import NounCapitals
from swiftype.model.dictionary.word_filter import WordFilter
from swiftype.model.ngram.model import NgramModel
from swiftype.model.spelling.speller import Speller

if TYPE_CHECKING:
    from swiftype.model.personal.counts import Habits, Written
    from swiftype.model.personal.interpolation import Expectation

_CACHED_WORDS = 1 << 15


class Sources:
    def __init__(self, model: NgramModel, word_filter: WordFilter) -> None:
        self.model = model
        self.filter = word_filter
        self.speller = Speller(model)
        self.language = model.tokeniser.language
        self.habits: Habits | None = None
        # Kept off the bar even while the open text has them.
        self.forgotten: set[str] = set()

        rules = (lambda _: []) if model.tokeniser.is_verbatim else self.language.words
        self.always_capital = frozenset(rules("always_capital"))
        self.noun_capitals = NounCapitals(model) if rules("capital_nouns") else None
        self.compound_links = [link.strip("-") for link in rules("compound_links")]

        spelling = self.spelling = lru_cache(_CACHED_WORDS)(model.vocabulary.spelling)
        self.forms = lru_cache(_CACHED_WORDS)(model.vocabulary.forms)
        self.rate = lru_cache(_CACHED_WORDS)(self._rate)
        self.expected_of_user = lru_cache(64)(self._expected_of_user)
        allows = self.allows = lru_cache(_CACHED_WORDS)(self._allows)
        self.allows_id = lru_cache(_CACHED_WORDS)(lambda word: allows(spelling(word)))

    def use_habits(self, habits: "Habits | None") -> None:
        self.habits = habits
        self.allows.cache_clear()
        self.expected_of_user.cache_clear()
        self.allows_id.cache_clear()

    def _expected_of_user(self, history: tuple[str, ...]) -> "Expectation":
        from swiftype.model.personal.interpolation import Expectation

        assert self.habits
        return Expectation(self.habits, history)

    def written_by_user(self, word: str) -> "Written | None":
        return self.habits.written(word) if self.habits else None

    def is_users_own(self, word: str) -> bool:
        written = self.written_by_user(word)
        return written is not None and written.is_established

    def is_right(self, word: str) -> bool:
        """Known, and not just because the corpus had the same slip a few times."""
        if word in self.filter.preferred:
            return False
        if self.is_users_own(word):
            return True
        word_id = self.model.find(word)
        if word_id is None:
            return False
        return self.model.store.info["checked_words"] or not self.speller.is_rare_slip(word_id)

    def _rate(self, word: str) -> float:
        word_id = self.model.find(word)
        return 0.0 if word_id is None else self.model.rate(word_id)

    def _allows(self, word: str) -> bool:
        if habits := self.habits:
            if word in habits.blocked or word.removesuffix("'s") in habits.blocked:
                return False
            if word in habits.added:
                return word not in self.model.store.blocked
        return self.filter.allows(word)
