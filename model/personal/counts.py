"""What the store says of one language. Rows are read once, when first needed."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from swiftype.model.dictionary.dictionary import UserSpelling
from swiftype.model.ngram.model import NgramModel
from swiftype.model.ngram.store.vocabulary import LAST_CHARACTER
from swiftype.model.personal.storage.counting import weight_of_use
from swiftype.model.personal.storage.database import Database
from swiftype.model.personal.store import USES_TO_OFFER
from swiftype.model.personal.word_keys import is_one_word
from swiftype.model.text.identifiers import PrefixIndex
from swiftype.model.weights import PersonalWeights

_CACHED_CONTEXTS = 1 << 13
_CACHED_WORDS = 1 << 15
_ADDED_PROBABILITY = 3e-4  # About that of the 400th commonest English word.
_ADDED_SHARE = 0.02  # The most that all added words together may take.

# Before there is a record, as if each depth had explained this share of so many words.
_PRIOR_WEIGHTS, _PRIOR_WORDS = (0.6, 0.4, 0.45), 100
_LEAST_WEIGHT, _MOST_WEIGHT = 0.05, 0.95


class WeightedWords:
    """Words with weights, in the order of spelling."""

    __slots__ = ("_best", "_words", "total", "weights")

    def __init__(self, rows: Sequence[tuple[str, float]]) -> None:
        self.weights = dict(rows)
        self._words = sorted(self.weights)
        self.total: float = sum(self.weights.values())
        self._best: dict[tuple[str, int], list[str]] = {}

    def best(self, prefix: str, k: int) -> list[str]:
        words = self._words
        low = bisect_left(words, prefix)
        high = bisect_left(words, prefix + LAST_CHARACTER, low)
        if high - low <= k:
            return words[low:high]
        if (prefix, k) not in self._best:
            ranked = sorted(words[low:high], key=self.weights.__getitem__, reverse=True)
            self._best[prefix, k] = ranked[:k]
        return self._best[prefix, k]


class _InitialRows:
    """The words with one first letter."""

    def __init__(self, rows: list[Any]) -> None:
        self.weighted = WeightedWords([row[:2] for row in rows])
        self.details = {row[0]: row[2:] for row in rows}


class PersonalCounts:
    """One language's part of the store as it is now. After any write, make a new one."""

    def __init__(self, database: Database, model: NgramModel, weights: PersonalWeights) -> None:
        self.weights = weights
        self._model, language = model, model.tokeniser.language
        self._read, self._code = database.read, language.code
        rules = self._read(
            lambda rows: [(language.fold(str(form)), str(form), blocks) for form, blocks in rows],
            "SELECT form, is_blocked FROM rules",
        )
        self.blocked = frozenset(word for word, _, is_blocked in rules if is_blocked)
        added = {word: form for word, form, is_blocked in rules if not is_blocked}
        self.added = {word: form for word, form in added.items() if is_one_word(form)}
        self.identifiers = PrefixIndex(added[word] for word in added.keys() - self.added.keys())
        each = min(_ADDED_PROBABILITY, _ADDED_SHARE / max(len(self.added), 1))
        self.added_words = WeightedWords([(word, each) for word in self.added])
        self.with_initial = lru_cache(None)(self._with_initial)
        self.own_words = lru_cache(None)(self._own_words)
        self.followers = lru_cache(_CACHED_CONTEXTS)(self._followers)
        self.unigram_scaling = lru_cache(_CACHED_WORDS)(self._unigram_scaling)
        self.spelling = lru_cache(_CACHED_WORDS)(self._spelling)

    @cached_property
    def use_weight(self) -> float:
        """What one use adds to a weight now."""
        return weight_of_use(int(self._number("sum(clock) FROM clocks")))

    @cached_property
    def total(self) -> float:
        return self._number("sum(weight) FROM words")

    @cached_property
    def fitted_weights(self) -> list[float]:
        """By depth, the share of the words that it could have explained and did."""
        record = self._read(
            lambda rows: {depth: (hits + 0.0, chances + 0.0) for depth, hits, chances in rows},
            "SELECT depth, hits, chances FROM trust WHERE language = ?",
            self._code,
        )
        found = []
        for depth, first in enumerate(_PRIOR_WEIGHTS):
            hits, chances = record.get(depth, (0, 0))
            share = (hits + first * _PRIOR_WORDS) / (chances + _PRIOR_WORDS)
            found.append(min(max(share, _LEAST_WEIGHT), _MOST_WEIGHT))
        return found

    def _unigram_scaling(self, word: str) -> tuple[float, float]:
        """A factor for the model's probability of a word, and a term to add to that."""
        weight = self.with_initial(word[0]).weighted.weights.get(word, 0.0)
        word_id = self._model.find(word)
        rate = 0.0 if word_id is None else self._model.rate(word_id)
        prior = self.weights.use_prior * self.use_weight
        ratio = abs((weight + prior) / (self.total * rate + prior))
        added = self.added_words.weights.get(word, 0.0)
        if not self.total:
            return 1.0, added
        share = self.weights.count_share
        return (1 - share) * ratio**self.weights.ratio_power, share * weight / self.total + added

    def _spelling(self, word: str) -> UserSpelling | None:
        if word in self.added:
            return UserSpelling(self.added[word], self.added[word] != word, True)
        if details := self.with_initial(word[0]).details.get(word):
            uses, form, votes, _ = details
            return UserSpelling(form, votes >= max(USES_TO_OFFER, uses / 2), uses >= USES_TO_OFFER)
        return None

    def _own_words(self, initial: str) -> list[str]:
        """Those with this first letter that the model lacks and that may be offered."""
        details = self.with_initial(initial).details.items()
        learned = [word for word, (uses, *_, is_new) in details if is_new and uses >= USES_TO_OFFER]
        return learned + [word for word in self.added if word[0] == initial]

    def _number(self, what: str) -> float:
        query = f"SELECT {what} WHERE language = ?"
        return self._read(lambda rows: sum(row[0] or 0.0 for row in rows), query, self._code)

    def _with_initial(self, initial: str) -> _InitialRows:
        return self._read(
            _InitialRows,
            """SELECT word, weight, ifnull(uses + 0, 0), ifnull(CAST(form AS TEXT), word),
            ifnull(votes + 0, 0), is_new FROM words WHERE language = ? AND word BETWEEN ? AND ?""",
            *(self._code, initial, initial + LAST_CHARACTER),
        )

    def _followers(self, last: str, earlier: str) -> WeightedWords:
        query = "SELECT word, weight FROM grams WHERE language = ? AND last = ? AND earlier = ?"
        return self._read(WeightedWords, query, self._code, last, earlier)
