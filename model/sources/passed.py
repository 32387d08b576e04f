"""Words that were typed past give way, as far as the typist is likely to have seen them."""

from swiftype.model.sources.base import Query, Ranking, Scorer, Source
from swiftype.model.text.casing import cased


class PassedWordSource(Source):
    name, rescores = "passed over", True

    def scorer(self, query: Query, below: Ranking) -> Scorer | None:
        if query.passed is None:
            return None
        dictionary, factors = query.dictionary, {}
        passed = set(map(dictionary.model.tokeniser.fold, query.passed))
        for _, word in below.best(query.typed, query.width, query.wants_name):
            if word in passed:
                factors[word] = query.attention.overlooks
            if word == query.typed and _is_written_as_typed(query, below):
                factors[word] = factors.get(word, 1) * query.attention.accepts_whole_word
        return _Demotions(factors) if factors else None


def _is_written_as_typed(query: Query, below: Ranking) -> bool:
    """Else accepting it is still of use, as it gives `london` its capital."""
    written = cased(*below.forms(query.typed), query.cursor, query.dictionary.language)
    return written == query.cursor.typed


class _Demotions(Scorer):
    def __init__(self, factors: dict[str, float]) -> None:
        self._factors = factors

    def adjusted(self, word: str, probability: float) -> float:
        return probability * self._factors.get(word, 1.0)
