"""The network's say over all the other sources."""

import math
from collections.abc import Callable

from swiftype.model.neural.decoding.distribution import Outlook
from swiftype.model.neural.decoding.search import Search
from swiftype.model.neural.decoding.word_trie import written_forms
from swiftype.model.ranking.combiner import Mixture, Ranking, Scored, best_first
from swiftype.model.text.cursor import Cursor

# The shares of the network, of the other sources, and of their geometric mean.
_NETWORK, _OTHERS, _AGREEMENT = 0.65, 0.1, 0.25
# The network has not seen what the user wrote before, so it may take little of what that adds.
_HABITS_KEPT = 0.6
_CAPITAL_NOT_TYPED = 0.2  # Many leave a name's capital to the keyboard.
_CAPITAL_BY_MISTAKE = 0.005
_SURE_OF_FORM = 2.0  # How much likelier than the usual form another must be to replace it.
_NEGLIGIBLE_FORM = 0.05
_SPARE_CANDIDATES = 2


def fit_of_capitals(cursor: Cursor, form: str) -> float:
    """How well the first letter of a written form agrees with the one typed."""
    typed = cursor.typed[:1]
    if not typed or typed.isupper() == form[0].isupper() or cursor.place.follows_shouting:
        return 1.0
    if typed.isupper():
        return 1.0 if cursor.place.starts_sentence else _CAPITAL_BY_MISTAKE
    return 1.0 if cursor.place.starts_sentence else _CAPITAL_NOT_TYPED


class NeuralMixture:
    """For one cursor. `after` gives the mixture that follows a written word, given the others'."""

    def __init__(
        self,
        others: Mixture,
        outlook: Outlook,
        search: Search,
        cursor: Cursor,
        after: Callable[[Mixture, str], Ranking],
    ) -> None:
        self.sources = others.sources
        self._others, self._outlook, self._search = others, outlook, search
        self._cursor, self._after = cursor, after
        self._typed = self.sources.language.fold(cursor.typed)
        self._seen = {self.sources.language.fold(form): form for form in search.ended}
        self._by_form: dict[str, dict[str, float]] = {}

    def then(self, word: str) -> Ranking:
        form = self.forms(word)[0]
        if self._cursor.place.starts_sentence or self._cursor.typed[:1].isupper():
            form = self.sources.language.capitalise(form)
        return self._after(self._others.then(word), form)

    def probability(self, word: str) -> float:
        return self._mixed(word, self._others.probability(word))

    def best(self, prefix: str, k: int, wants_name: bool = False) -> list[Scored]:
        others, sources = self._others, self.sources
        words = {word for _, word in others.best(prefix, k, wants_name)}
        if prefix == self._typed:
            for found in self._search.candidates(k + _SPARE_CANDIDATES):
                word = sources.filter.preferred.get(found, found)
                if word.startswith(prefix) and self.may_offer(word):
                    words.add(word)
        scored = {
            word: self._mixed(
                word, others.probability(word) * (others.capital_chance(word) if wants_name else 1)
            )
            for word in words
        }
        return best_first(scored, k)

    def may_offer(self, word: str) -> bool:
        if self._others.may_offer(word):
            return True
        sources = self.sources
        if word not in self._seen or not sources.allows(word) or word == self._typed:
            return False
        is_forgotten = word.partition("'")[0] in sources.forgotten
        return not is_forgotten and (self._seen[word] != word or not sources.speller.is_slip(word))

    def forms(self, word: str) -> tuple[str, str]:
        """The network may choose a word's other form, or make a name of it."""
        form, other = self._usual_forms(word)
        if self._cursor.place.starts_sentence or self.sources.written_by_user(word):
            return form, other
        chances = self._chances(word)
        rival = other or (self.sources.language.capitalise(word) if form == word else form)
        is_sure = chances.get(rival, 0) > _SURE_OF_FORM * chances[form]
        return (rival, form) if is_sure else (form, other)

    def _usual_forms(self, word: str) -> tuple[str, str]:
        if word in self._seen and not self._others.may_offer(word):
            return self._seen[word], ""
        return self._others.forms(word)

    def _mixed(self, word: str, others: float) -> float:
        network = sum(self._chances(word).values())
        if other_spelling := self.sources.filter.replaced.get(word):
            network += sum(self._chances(other_spelling).values())
        mixed = _NETWORK * network + _OTHERS * others + _AGREEMENT * math.sqrt(network * others)
        return max(mixed, _HABITS_KEPT * min(self._added_by_habits(word), others))

    def _listed(self, word: str) -> float:
        """The n-gram model's own probability."""
        word_id = self.sources.model.find(word)
        return 0.0 if word_id is None else self._outlook.listed.item(word_id)

    def _added_by_habits(self, word: str) -> float:
        if not self.sources.habits:
            return 0.0
        habits, listed = self.sources.expected_of_user(self._others.history[:2]), self._listed(word)
        return habits.adjusted(word, listed) - listed

    def _chances(self, word: str) -> dict[str, float]:
        """The network's, for each written form."""
        if word not in self._by_form:
            word_id = self.sources.model.find(word)
            listed, weight = self._listed(word), self._others.probability(word)
            usual = self._usual_forms(word)
            shares = written_forms(word, *usual, self.sources.language)
            if word_id is not None and (stored := self.sources.forms(word_id)) != usual:
                shares |= written_forms(word, *stored, self.sources.language)  # As in the branches.
            chances = self._by_form[word] = {}
            for form in sorted(shares, key=shares.__getitem__, reverse=True):
                share = 1.0 if self._outlook.starts_sentence and form[0].isupper() else shares[form]
                fit = fit_of_capitals(self._cursor, form)
                least = _NEGLIGIBLE_FORM * sum(chances.values()) / fit
                chances[form] = fit * self._search.chance(
                    form, weight * share, listed * share, least
                )
        return self._by_form[word]
