"""The one combiner: every source of words, mixed over a bounded union of their candidates."""

from collections.abc import Sequence
from functools import lru_cache

from swiftype.model.document import DocumentMemory, Recall
from swiftype.model.ngrams import NgramModel, probability_of
from swiftype.model.spelling import Speller
from swiftype.model.tokeniser import BOUNDARY
from swiftype.model.word_filter import WordFilter

Scored = tuple[float, str]  # A probability and a folded word.
_LEAST_CANDIDATES = 5
_CAPITAL_ON_PLAIN_WORD, _CAPITAL_ON_TWO_FORMS = 0.015, 0.03
_CACHED_WORDS = 1 << 15


def best_first(scored: dict[str, float], k: int) -> list[Scored]:
    ranked = sorted([(-probability, word) for word, probability in scored.items()])
    return [(-probability, word) for probability, word in ranked[:k]]


class Sources:
    """What stays the same from keystroke to keystroke."""

    def __init__(self, model: NgramModel, word_filter: WordFilter) -> None:
        self.model = model
        self.filter = word_filter
        self.speller = Speller(model)
        self.language = model.tokeniser.language
        self.always_capital = frozenset(self.language.words("always_capital"))
        spelling = self.spelling = lru_cache(_CACHED_WORDS)(model.vocabulary.spelling)
        self.forms = lru_cache(_CACHED_WORDS)(model.vocabulary.forms)
        self.allows = lru_cache(_CACHED_WORDS)(word_filter.allows)
        self.allows_id = lru_cache(_CACHED_WORDS)(lambda word: word_filter.allows(spelling(word)))

    def is_right(self, word: str) -> bool:
        """Known, and not just because the corpus had the same slip a few times."""
        word_id = self.model.find(word)
        if word_id is None or word in self.filter.preferred:
            return False
        return self.model.store.info["checked_words"] or not self.speller.is_rare_slip(word_id)


class Mixture:
    """What all the sources together expect after one history."""

    def __init__(
        self, sources: Sources, memories: Sequence[DocumentMemory], history: tuple[str, ...]
    ) -> None:
        self.sources = sources
        self._memories, self._history = memories, history
        self._ngrams = sources.model.after(history)
        self._recall = Recall(memories, history)

    def then(self, word: str) -> "Mixture":
        history = (word, *self._history)[: max(len(self._history), self.sources.model.store.order)]
        if len(history) > 3 and history[-1] == BOUNDARY:
            history = history[:-1]  # Few sentences start with a set phrase, yet it stays one.
        return Mixture(self.sources, self._memories, history)

    def probability(self, word: str) -> float:
        total = self._model_probability(word)
        if other := self.sources.filter.replaced.get(word):
            total += self._model_probability(other)
        return total * self._recall.model_share + self._recall.part(word)

    def best(self, prefix: str, k: int, wants_name: bool = False) -> list[Scored]:
        """With `wants_name`, the writer chose a capital, which few do for a plain word."""
        sources, recall = self.sources, self._recall
        pool = max(k, _LEAST_CANDIDATES)
        low, high = sources.model.starting_with(prefix)
        found = self._ngrams.best(low, high, pool, sources.allows_id)
        if wants_name and len(found) == pool:
            found += self._ngrams.best(low, high, pool, self._is_allowed_name)
        scored = {}
        for cost, word_id in found:
            word = sources.spelling(word_id)
            scored[word] = probability_of(cost) * recall.model_share + recall.part(word)
        for word in recall.candidates(prefix, pool):
            if word not in scored and self.may_offer(word):
                scored[word] = self.probability(word)
        if preferred := sources.filter.preferred:
            ours = (preferred.get(word, word) for word in scored)
            scored = {word: self.probability(word) for word in ours if word.startswith(prefix)}
        if wants_name:
            for word in scored:
                form, other = self.forms(word)
                if form.islower():
                    scored[word] *= _CAPITAL_ON_TWO_FORMS if other else _CAPITAL_ON_PLAIN_WORD
        return best_first(scored, k)

    def may_offer(self, word: str) -> bool:
        if not self.sources.allows(word):
            return False
        if self.sources.model.find(word) is not None or self._is_name(word):
            return True
        return not self.sources.speller.is_slip(word)

    def forms(self, word: str) -> tuple[str, str]:
        """The likelier written form here, and the other one or the empty string."""
        sources = self.sources
        word_id = sources.model.find(word)
        if word_id is None:
            seen = self._recall.forms(word)
            form = min(seen, key=lambda each: (each[0] == "^", -seen[each], each), default=word)
            return form.lstrip("^"), ""
        form, other = sources.forms(word_id)
        if word in sources.always_capital and not sources.model.tokeniser.is_verbatim:
            return sources.language.capitalise(word), ""
        if other and self._ngrams.takes_second_form(word_id):
            form, other = other, form
        # A plain word that this text keeps writing with a capital is a name here.
        if form == word and self._recall.part(word):
            own = {each: n for each, n in self._recall.forms(word).items() if each[0] != "^"}
            if len(own) == 1 and word not in own and sum(own.values()) > 1:
                return next(iter(own)), form
        return form, other

    def _model_probability(self, word: str) -> float:
        word_id = self.sources.model.find(word)
        return 0.0 if word_id is None else probability_of(self._ngrams.cost(word_id))

    def _is_allowed_name(self, word_id: int) -> bool:
        form, other = self.sources.forms(word_id)
        return not (form + other).islower() and self.sources.allows_id(word_id)

    def _is_name(self, word: str) -> bool:
        return any(form[0].isupper() for form in self._recall.forms(word))
