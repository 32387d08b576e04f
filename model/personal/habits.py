"""The personal model as a source of words. Rows are read once, when first needed."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from swiftype.model.language import Language
from swiftype.model.personal.counting import worth_of_use
from swiftype.model.personal.database import Database
from swiftype.model.personal.lesson import DEPTHS, History
from swiftype.model.personal.store import USES_TO_OFFER

_LAST_CHARACTER = chr(0x10FFFF)
_CACHED_CONTEXTS = 1 << 13
_SPARE_CANDIDATES = 2  # Some of the best may not be offered.
_ADDED_PROBABILITY = 1e-4
_ADDED_SHARE = 0.02  # The most that all added words together may take.

# By depth. A context is believed by half once it has been seen `_DOUBT` times, and
# `_DOUBT_PER_WORD` times more for each different word that followed it.
_DOUBT = (2000.0, 4.0, 2.0)
_DOUBT_PER_WORD = (0.0, 1.0, 1.0)
# Before there is a record, as if each depth had explained this share of so many words.
_FIRST_TRUST, _FIRST_CHANCES = (0.1, 0.3, 0.3), 100
_LEAST_TRUST, _MOST_TRUST = 0.02, 0.9


class Tally:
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
        high = bisect_left(words, prefix + _LAST_CHARACTER, low)
        if high - low <= k:
            return words[low:high]
        if (prefix, k) not in self._best:
            ranked = sorted(words[low:high], key=self.weights.__getitem__, reverse=True)
            self._best[prefix, k] = ranked[:k]
        return self._best[prefix, k]


class Written(NamedTuple):
    """How the user writes a word."""

    form: str
    is_usual: bool  # Often enough, and in most places, to outweigh the model.
    is_established: bool  # May be offered though the model lacks it.


class _Shelf:
    """The words with one first letter."""

    def __init__(self, rows: list[Any]) -> None:
        self.tally = Tally([row[:2] for row in rows])
        self.details = {row[0]: row[2:] for row in rows}


class Habits:
    """One language's part of the store as it is now. After any write, make a new one."""

    def __init__(self, database: Database, language: Language) -> None:
        self._read, self._code = database.read, language.code
        rules = self._read(
            lambda rows: [(language.fold(str(form)), str(form), blocks) for form, blocks in rows],
            "SELECT form, is_blocked FROM rules",
        )
        self.blocked = frozenset(word for word, _, is_blocked in rules if is_blocked)
        self.added = {word: form for word, form, is_blocked in rules if not is_blocked}
        each = min(_ADDED_PROBABILITY, _ADDED_SHARE / max(len(self.added), 1))
        self.added_tally = Tally([(word, each) for word in self.added])
        self.shelf = lru_cache(None)(self._shelf)
        self.own_words = lru_cache(None)(self._own_words)
        self.followers = lru_cache(_CACHED_CONTEXTS)(self._followers)
        self.after = lru_cache(64)(lambda history: Expectation(self, history))

    @cached_property
    def worth(self) -> float:
        return worth_of_use(int(self._number("sum(clock) FROM clocks")))

    @cached_property
    def total(self) -> float:
        return self._number("sum(weight) FROM words")

    @cached_property
    def trust(self) -> list[float]:
        """By depth, the share of the words that it could have explained and did."""
        record = self._read(
            lambda rows: {depth: (hits + 0.0, chances + 0.0) for depth, hits, chances in rows},
            "SELECT depth, hits, chances FROM trust WHERE language = ?",
            self._code,
        )
        found = []
        for depth, first in enumerate(_FIRST_TRUST):
            hits, chances = record.get(depth, (0, 0))
            share = (hits + first * _FIRST_CHANCES) / (chances + _FIRST_CHANCES)
            found.append(min(max(share, _LEAST_TRUST), _MOST_TRUST))
        return found

    def written(self, word: str) -> Written | None:
        if word in self.added:
            return Written(self.added[word], self.added[word] != word, True)
        if details := self.shelf(word[0]).details.get(word):
            uses, form, votes, _ = details
            return Written(form, votes >= max(USES_TO_OFFER, uses / 2), uses >= USES_TO_OFFER)
        return None

    def _own_words(self, initial: str) -> list[str]:
        """Those with this first letter that the model lacks and that may be offered."""
        details = self.shelf(initial).details.items()
        learned = [word for word, (uses, *_, is_new) in details if is_new and uses >= USES_TO_OFFER]
        return learned + [word for word in self.added if word[0] == initial]

    def _number(self, what: str) -> float:
        query = f"SELECT {what} WHERE language = ?"
        return self._read(lambda rows: sum(row[0] or 0.0 for row in rows), query, self._code)

    def _shelf(self, initial: str) -> _Shelf:
        return self._read(
            _Shelf,
            """SELECT word, weight, ifnull(uses + 0, 0), ifnull(CAST(form AS TEXT), word),
            ifnull(votes + 0, 0), is_new FROM words WHERE language = ? AND word BETWEEN ? AND ?""",
            *(self._code, initial, initial + _LAST_CHARACTER),
        )

    def _followers(self, last: str, earlier: str) -> Tally:
        query = "SELECT word, weight FROM grams WHERE language = ? AND last = ? AND earlier = ?"
        return self._read(Tally, query, self._code, last, earlier)


class Expectation:
    """What the user's habits expect after one history, as a layer over the model."""

    def __init__(self, habits: Habits, history: History) -> None:
        self._habits = habits
        self._contexts: list[tuple[Tally, float]] = []  # Each with what a unit of weight is worth.
        self._beliefs = [0.0] * DEPTHS
        self.model_share = 1.0
        self._word_worth = 0.0
        if not habits.total:
            return
        pairs = habits.followers(history[0], "")
        if pairs.total:
            if len(history) > 1 and (triples := habits.followers(*history[:2])).total:
                self._contexts.append((triples, self._take(2, triples.total, len(triples.weights))))
            self._contexts.append((pairs, self._take(1, pairs.total, len(pairs.weights))))
        self._word_worth = self._take(0, habits.total, 0)

    def part(self, word: str) -> float:
        habits = self._habits
        total = habits.shelf(word[0]).tally.weights.get(word, 0.0) * self._word_worth
        if total:
            for tally, worth in self._contexts:
                total += tally.weights.get(word, 0.0) * worth
        return total + habits.added_tally.weights[word] if word in habits.added else total

    def candidates(self, prefix: str, k: int) -> set[str]:
        k += _SPARE_CANDIDATES
        found: set[str] = set()
        for tally, _ in self._contexts:
            found.update(tally.best(prefix, k))
        if prefix:
            found.update(self._habits.shelf(prefix[0]).tally.best(prefix, k))
            if self._habits.added:
                found.update(self._habits.added_tally.best(prefix, k))
        return found

    def credit(self, word: str, model_probability: float) -> list[tuple[float, float]]:
        """By depth: how much of the word it explained, and how much it could have at full trust.

        Summed over words, their ratio is a step of expectation-maximisation for the trust.
        """
        tallies = [(self._habits.shelf(word[0]).tally, self._word_worth), *self._contexts[::-1]]
        parts = [tally.weights.get(word, 0.0) * worth for tally, worth in tallies]
        reached = model_probability * self.model_share
        whole = reached + sum(parts)
        found = []
        for part, belief in zip(parts, self._beliefs, strict=False):
            reached += part
            found.append((part / whole, belief * reached / whole))
        return found

    def _take(self, depth: int, weight: float, different: int) -> float:
        """Give a depth its share of what the longer contexts left."""
        uses = abs(weight) / self._habits.worth
        self._beliefs[depth] = uses / (uses + _DOUBT[depth] + _DOUBT_PER_WORD[depth] * different)
        share = self.model_share * self._beliefs[depth] * self._habits.trust[depth]
        self.model_share -= share
        return share / weight
