"""The n-gram model as the first source: it gives the probabilities that the others adjust."""

from swiftype.model.ngram.model import probability_of
from swiftype.model.sources.base import Forms, Query, Ranking, Scorer, Source

_RUNNERS_UP = 2  # The later sources often lift one of the n-grams' next best.


class NgramSource(Source):
    name = "n-grams"

    def scorer(self, query: Query, below: Ranking) -> Scorer:
        return _NgramScorer(query)


class _NgramScorer(Scorer):
    def __init__(self, query: Query) -> None:
        self._dictionary, history = query.dictionary, query.cursor.place.history
        self._ngrams, self._previous = query.dictionary.model.after(history), history[0]
        self._probabilities: dict[str, float] = {}  # Of the candidates, as their search found them.
        self._complete: tuple[str, list[str] | None] = "", None  # A prefix with all of its words.

    def candidates(self, prefix: str, k: int) -> list[str]:
        k += _RUNNERS_UP
        shorter, words = self._complete
        if words is not None and len(words) < k and prefix.startswith(shorter):
            return [word for word in words if word.startswith(prefix)]
        dictionary, spelling = self._dictionary, self._dictionary.spelling
        low, high = dictionary.model.starting_with(prefix)
        best = self._ngrams.best(low, high, k, dictionary.allows_id)
        found = {spelling(word_id): probability_of(cost) for cost, word_id in best}
        if not dictionary.filter.replaced:
            self._probabilities |= found
        if len(found) < k:
            self._complete = prefix, list(found)
        return list(found)

    def adjusted(self, word: str, probability: float) -> float:
        if word in self._probabilities:
            return self._probabilities[word]
        if (word_id := self._dictionary.model.find(word)) is not None:
            probability = probability_of(self._ngrams.cost(word_id))
        other_spelling = self._dictionary.filter.replaced.get(word)
        return probability + self.adjusted(other_spelling, 0.0) if other_spelling else probability

    def written(self, word: str, forms: Forms) -> Forms:
        dictionary = self._dictionary
        word_id = dictionary.model.find(word)
        # Where nouns have capitals, an unknown word is most often a compound noun.
        if word in dictionary.always_capital or (word_id is None and dictionary.noun_capitals):
            return dictionary.language.capitalise(word), ""
        if word_id is None:
            return forms
        form, other = dictionary.forms(word_id)
        return (other, form) if other and self._takes_second_form(word_id, other) else (form, other)

    def _takes_second_form(self, word_id: int, second: str) -> bool:
        # A mark by itself says too little: the same dot ends `Mr.` and `e.g.`.
        takes = self._ngrams.takes_second_form(word_id, 1 if self._previous[0].isalpha() else 2)
        nouns = self._dictionary.noun_capitals
        if takes is None and nouns and not second.isupper():
            return nouns.is_noun_after(self._previous) == second[0].isupper()
        return bool(takes)


def likeliest_names(query: Query, prefix: str, k: int) -> list[str]:
    """The best words that have a capital here. Plain words would crowd them out."""
    dictionary = query.dictionary
    ngrams = dictionary.model.after(query.cursor.place.history)

    def is_name(word_id: int) -> bool:
        form, other = dictionary.forms(word_id)
        if other and ngrams.takes_second_form(word_id):
            form = other
        return not form.islower() and dictionary.allows_id(word_id)

    best = ngrams.best(*dictionary.model.starting_with(prefix), k, is_name)
    return [dictionary.spelling(word_id) for _, word_id in best]
