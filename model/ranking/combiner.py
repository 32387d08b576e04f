"""The one combiner: it applies the sources in order, over a bounded union of their candidates.

With several languages there is one for each, and `languages.py` averages their results.
"""

from collections.abc import Iterable

from swiftype.model.sources.base import Forms, Guesses, Query, Scored, Scorer, Source, best_first
from swiftype.model.sources.ngrams import likeliest_names

_LEAST_CANDIDATES = 5  # Asked of each source, so that a short bar starts as a long one does.


class Combiner:
    """One pass over the candidates: the first, or one that rescores the pass `below` it."""

    def __init__(
        self, query: Query, scorers: dict[Source, Scorer], below: "Combiner | None"
    ) -> None:
        self._query, self._dictionary, self._below = query, query.dictionary, below
        self._sources, self._scorers = scorers.keys(), list(scorers.values())
        self._adjustments = [scorer.adjusted for scorer in self._scorers]
        self._probabilities: dict[str, float] = {}
        self._forms: dict[str, Forms] = {}
        self._last_best: tuple[object, list[Scored]] = None, []

    def rescored(self, query: Query, sources: Iterable[Source]) -> "Combiner":
        """With a further pass for each of these sources that has something to say."""
        top = self
        for source in sources:
            if scorer := source.scorer(query, top):
                top = Combiner(query, {source: scorer}, top)
        return top

    def best(self, prefix: str, k: int, wants_name: bool = False) -> list[Scored]:
        """With `wants_name`, the writer chose a capital, which few do for a plain word."""
        if self._last_best[0] != (asked := (prefix, k, wants_name)):
            self._last_best = asked, best_first(self._scored_candidates(*asked), k)
        return self._last_best[1]

    def probability(self, word: str) -> float:
        found = self._probabilities.get(word)
        if found is None:
            found = self._below.probability(word) if self._below else 0.0
            for adjusted in self._adjustments:
                found = adjusted(word, found)
            self._probabilities[word] = found
        return found

    def steps(self, word: str, wants_name: bool = False) -> dict[str, float]:
        """The word's probability after each source, by the source's name."""
        steps = self._below.steps(word, wants_name) if self._below else {}
        probability = next(reversed(steps.values()), 0.0)
        for source, scorer in zip(self._sources, self._scorers, strict=True):
            probability = steps[source.name] = scorer.adjusted(word, probability)
        if wants_name and not self._below:
            steps["typed capital"] = probability * self._capital_probability(word)
        return steps

    def personal_gain(self, word: str) -> float:
        """What the source that `is_personal` added to the word's probability."""
        if self._below:
            return self._below.personal_gain(word)
        probability = 0.0
        for source, scorer in zip(self._sources, self._scorers, strict=True):
            before, probability = probability, scorer.adjusted(word, probability)
            if source.is_personal:
                return probability - before
        return 0.0

    def forms(self, word: str) -> Forms:
        forms = self._forms.get(word)
        if forms is None:
            forms = self._below.forms(word) if self._below else (word, "")
            for scorer in self._scorers:
                forms = scorer.written(word, forms)
            self._forms[word] = forms
        return forms

    def may_offer(self, word: str) -> bool:
        dictionary = self._dictionary
        return dictionary.offers(word) or (
            dictionary.allows(word) and not dictionary.is_forgotten(word) and self._is_vouched(word)
        )

    def guessed_by(self, word: str) -> str | None:
        """The name of the source that offers the word as a guess."""
        if self._below is None:
            return None
        (source,), (scorer,) = self._sources, self._scorers
        is_guess = isinstance(scorer, Guesses) and scorer.vouches_for(word)
        return source.name if is_guess else self._below.guessed_by(word)

    def _scored_candidates(self, prefix: str, k: int, wants_name: bool) -> dict[str, float]:
        score = self._probability_with_capital if wants_name else self.probability
        pool = k if self._below else max(k, _LEAST_CANDIDATES)
        offers = [scorer.candidates(prefix, pool) for scorer in self._scorers]
        scored: dict[str, float] = {}
        if self._below and not (self._query.is_finished and prefix == self._query.typed):
            scored = {word: score(word) for _, word in self._below.best(prefix, k, wants_name)}
        elif wants_name and len(offers[0]) > pool:  # Else the n-grams have given all.
            offers.append(likeliest_names(self._query, prefix, pool))
        if self._dictionary.filter.preferred:
            offers = [self._dictionary.filter.in_our_spelling(words, prefix) for words in offers]
        is_offered, least = self._dictionary.offers, 0.0
        for words in offers:
            # Whether an unknown word may be offered is slow to say, so ask only if it could win.
            if not least and len(scored) >= k > 0:
                least = sorted(scored.values())[-k]
            for word in words:
                is_rival = word not in scored and (found := score(word)) >= least
                if is_rival and (is_offered(word) or self.may_offer(word)):
                    scored[word] = found
        return scored

    def _probability_with_capital(self, word: str) -> float:
        if self._below is None:
            return self.probability(word) * self._capital_probability(word)
        return self._scorers[0].adjusted(word, self._below._probability_with_capital(word))

    def _capital_probability(self, word: str) -> float:
        """That the word is typed with a capital inside a sentence."""
        form, other = self.forms(word)
        if not form.islower():
            return 1.0
        weights = self._query.weights.capitals
        return weights.two_forms_share if other else weights.plain_word_share

    def _is_vouched(self, word: str) -> bool:
        is_vouched_below = self._below is not None and self._below._is_vouched(word)
        return is_vouched_below or any(scorer.vouches_for(word) for scorer in self._scorers)


def first_pass(query: Query, sources: Iterable[Source]) -> Combiner:
    nothing = Combiner(query, {}, None)
    scorers = {source: scorer for source in sources if (scorer := source.scorer(query, nothing))}
    return Combiner(query, scorers, None)
