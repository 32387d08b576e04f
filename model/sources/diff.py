"""The plain words of a commit's diff: the topics of its message, though not its style."""

from swiftype.model.sources.base import Forms, Query, Ranking, Scorer, Source
from swiftype.model.text.identifiers import PrefixIndex

# Each is taken to have this rate in the message, however often the code repeats it. So rare
# words gain much, and keywords such as `return` little.
_RATE = 1e-4
_SHARE = 0.04  # The most that all of them may take.
_LEAST_LETTERS = 2


class DiffSource(Source):
    name = "diff"

    def state(self, query: Query) -> object:
        return query.document and (query.document, query.document.diff_words.total)

    def scorer(self, query: Query, below: Ranking) -> Scorer | None:
        words = query.document.diff_words if query.document else None
        return _DiffScorer(query, words) if words and words.total else None


class _DiffScorer(Scorer):
    def __init__(self, query: Query, words: PrefixIndex) -> None:
        self._dictionary, self._speller, self._words = query.dictionary, query.speller, words
        self._rate = min(_RATE, _SHARE / len(words.counts))
        self._lift_cap = query.weights.document.lift_cap

    def candidates(self, prefix: str, k: int) -> list[str]:
        found = self._words.starting_with(prefix, k) if len(prefix) >= _LEAST_LETTERS else []
        return [
            word for word in map(self._dictionary.language.fold, found) if word.startswith(prefix)
        ]

    def adjusted(self, word: str, probability: float) -> float:
        if not self._form(word):
            return probability
        rate = self._dictionary.rate(word)
        return probability + self._rate * (min(probability / rate, self._lift_cap) if rate else 1)

    def vouches_for(self, word: str) -> bool:
        return bool(self._form(word)) and not self._speller.is_typo(word)

    def written(self, word: str, forms: Forms) -> Forms:
        form = self._form(word)
        return (form, "") if form and not self._dictionary.has(word) else forms

    def _form(self, word: str) -> str:
        counts = self._words.counts
        return word if word in counts else word.capitalize() * (word.capitalize() in counts)
