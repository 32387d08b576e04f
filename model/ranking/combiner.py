"""The one combiner: every source of words, mixed over a bounded union of their candidates."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.document_cache import DocumentMemory
from swiftype.model.ngram.model import probability_of
from swiftype.model.sources.document import Recall
from swiftype.model.sources.ngrams import WrittenForms
from swiftype.model.text.tokeniser import BOUNDARY

Scored = tuple[float, str]  # A probability and a folded word.
_LEAST_CANDIDATES = 5
_RUNNERS_UP = 2  # The layers often lift one of the n-grams' next best.
_CAPITAL_ON_PLAIN_WORD, _CAPITAL_ON_TWO_FORMS = 0.005, 0.015


class Layer(Protocol):
    """A source of words that has its say after the n-gram model and the layers below it."""

    def adjusted(self, word: str, probability: float) -> float: ...
    def candidates(self, prefix: str, k: int) -> Iterable[str]: ...


class Ranking(Protocol):
    """What suggestions are drawn from: a mixture, or the neural model on top of one."""

    sources: Sources

    def probability(self, word: str) -> float: ...
    def best(self, prefix: str, k: int, wants_name: bool = False) -> list[Scored]: ...
    def forms(self, word: str) -> tuple[str, str]: ...
    def then(self, word: str) -> "Ranking": ...


def best_first(scored: dict[str, float], k: int) -> list[Scored]:
    ranked = sorted([(-probability, word) for word, probability in scored.items()])
    return [(-probability, word) for probability, word in ranked[:k]]


def _state_of(sources: Sources, memories: Sequence[DocumentMemory]) -> object:
    return sources.habits, [(memory, memory.changes) for memory in memories]


class Mixture:
    """What all the sources together expect after one history."""

    def __init__(
        self, sources: Sources, memories: Sequence[DocumentMemory], history: tuple[str, ...]
    ) -> None:
        self.sources = sources
        self._memories, self.history = memories, history
        self._state = _state_of(sources, memories)
        self._probabilities: dict[str, float] = {}
        self._ngrams = sources.model.after(history)
        self._recall = Recall(memories, history, len(self._ngrams.levels) - 1, sources.rate)
        self.forms = WrittenForms(sources, self._ngrams, self._recall, history[0]).of
        self._layers: list[Layer] = [self._recall]  # The lowest first.
        if sources.habits:
            self._layers.insert(0, sources.expected_of_user(history[:2]))
        if classes := sources.model.classes:
            self._layers.insert(0, classes.after(history))

    def is_for(self, memories: Sequence[DocumentMemory], history: tuple[str, ...]) -> bool:
        """Whether it still holds, as it does from one letter of a word to the next."""
        return history == self.history and self._state == _state_of(self.sources, memories)

    def then(self, word: str) -> "Mixture":
        history = (word, *self.history)[: max(len(self.history), self.sources.model.store.order)]
        if len(history) > 3 and history[-1] == BOUNDARY:
            history = history[:-1]  # Few sentences start with a set phrase, yet it stays one.
        return Mixture(self.sources, self._memories, history)

    def probability(self, word: str) -> float:
        if word not in self._probabilities:
            total = self._model_probability(word)
            if other := self.sources.filter.replaced.get(word):
                total += self._model_probability(other)
            self._probabilities[word] = self._layered(word, total)
        return self._probabilities[word]

    def best(self, prefix: str, k: int, wants_name: bool = False) -> list[Scored]:
        """With `wants_name`, the writer chose a capital, which few do for a plain word."""
        sources = self.sources
        pool = max(k, _LEAST_CANDIDATES)
        low, high = sources.model.starting_with(prefix)
        found = self._ngrams.best(low, high, pool + _RUNNERS_UP, sources.allows_id)
        if wants_name and len(found) > pool:
            found += self._ngrams.best(low, high, pool, self._is_allowed_name)
        scored, known = {}, self._probabilities
        for cost, word_id in found:
            word = sources.spelling(word_id)
            scored[word] = known.get(word) or self._layered(word, probability_of(cost))
        if not sources.filter.preferred:
            known |= scored
        # Whether a word may be offered can be slow to say, so ask only of one that could make it.
        is_plain = len(scored) >= k > 0 and not (wants_name or sources.filter.preferred)
        least = sorted(scored.values())[-k] if is_plain else 0
        for layer in self._layers:
            for word in layer.candidates(prefix, pool):
                if word not in scored and self.probability(word) >= least and self.may_offer(word):
                    scored[word] = known[word]
        if preferred := sources.filter.preferred:
            ours = (preferred.get(word, word) for word in scored)
            scored = {
                word: self.probability(word)
                for word in ours
                if word.startswith(prefix) and sources.allows(word)
            }
        if wants_name:
            for word in scored:
                scored[word] *= self.capital_chance(word)
        return best_first(scored, k)

    def capital_chance(self, word: str) -> float:
        """That it is written with a capital inside a sentence."""
        form, other = self.forms(word)
        if not form.islower():
            return 1.0
        return _CAPITAL_ON_TWO_FORMS if other else _CAPITAL_ON_PLAIN_WORD

    def may_offer(self, word: str) -> bool:
        sources = self.sources
        if not sources.allows(word):
            return False
        if sources.model.find(word) is not None or sources.is_users_own(word):
            return True
        seen = self._recall.forms(word)
        if not seen or word.partition("'")[0] in sources.forgotten:
            return False
        if any(form[0].isupper() for form in seen):
            return not sources.speller.is_capital_slip(word)
        return not sources.speller.is_slip(word)

    def _layered(self, word: str, probability: float) -> float:
        for layer in self._layers:
            probability = layer.adjusted(word, probability)
        return probability

    def _model_probability(self, word: str) -> float:
        word_id = self.sources.model.find(word)
        return 0.0 if word_id is None else probability_of(self._ngrams.cost(word_id))

    def _is_allowed_name(self, word_id: int) -> bool:
        form, other = self.sources.forms(word_id)
        if other and self._ngrams.takes_second_form(word_id):
            form = other
        return not form.islower() and self.sources.allows_id(word_id)
