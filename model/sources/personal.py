"""The user's own words, pairs and triples as a source."""

from collections.abc import Mapping
from functools import lru_cache

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.personal.counts import PersonalCounts
from swiftype.model.personal.interpolation import Interpolation
from swiftype.model.sources.base import Forms, Query, Ranking, Scorer, Source

_CACHED_HISTORIES = 64


class PersonalSource(Source):
    name, is_personal = "personal", True

    def __init__(self, counts: Mapping[Dictionary, PersonalCounts]) -> None:
        """The store keeps `counts` up to date."""
        self._counts = counts
        self._scorer = lru_cache(_CACHED_HISTORIES)(PersonalScorer)

    def state(self, query: Query) -> PersonalCounts | None:
        return self._counts.get(query.dictionary)

    def scorer(self, query: Query, below: Ranking) -> Scorer | None:
        counts, history = self.state(query), query.cursor.place.history[:2]
        return self._scorer(counts, history, query.dictionary) if counts else None


class PersonalScorer(Interpolation, Scorer):
    def __init__(
        self, counts: PersonalCounts, history: tuple[str, ...], dictionary: Dictionary
    ) -> None:
        super().__init__(counts, history)
        self._dictionary = dictionary

    def written(self, word: str, forms: Forms) -> Forms:
        """A plain word that this user keeps writing with a capital is a name here."""
        usual, (form, other) = self._counts.spelling(word), forms
        if usual and self._dictionary.model.find(word) is None:
            return usual.form, ""
        is_for_grammar_to_say = other and self._dictionary.noun_capitals
        if usual and usual.is_usual and form == word != usual.form and not is_for_grammar_to_say:
            return usual.form, form
        return forms
