"""The last word's capital says whether a name goes on: `Black Sea`, but `black cat`.

The n-grams' contexts are folded, so they cannot tell the two apart.
"""

from swiftype.model.sources.base import Query, Ranking, Scorer, Source
from swiftype.model.sources.ngrams import NgramSource
from swiftype.model.text.tokeniser import BOUNDARY


class NameSource(Source):
    name = "last capital"

    def state(self, query: Query) -> bool | None:
        """Whether the last word has a capital, where the writer was free to choose."""
        history, start = query.cursor.place.history, query.cursor.start
        if len(history) < 2 or history[1] == BOUNDARY:
            return None
        written = query.text[max(start - len(history[0]) - 1, 0) : start]
        return written.istitle() if written[:-1].lower() == history[0] else None

    def scorer(self, query: Query, below: Ranking) -> Scorer | None:
        dictionary, has_capital = query.dictionary, self.state(query)
        if has_capital is None or dictionary.noun_capitals or query.cursor.place.follows_shouting:
            return None
        last = dictionary.model.find(query.cursor.place.history[0])
        forms = () if last is None else dictionary.forms(last)
        if not (any(map(str.islower, forms)) and any(map(str.istitle, forms))):
            return None
        return _NameScorer(query, NgramSource().scorer(query, below), has_capital)


class _NameScorer(Scorer):
    def __init__(self, query: Query, ngrams: Scorer, follows_capital: bool) -> None:
        weights, self._ngrams = query.weights.capitals, ngrams
        self._always_capital = query.dictionary.always_capital
        self._name_factor = 1.0 if follows_capital else weights.name_after_plain_share
        self._plain_factor = weights.plain_after_name_share if follows_capital else 1.0

    def adjusted(self, word: str, probability: float) -> float:
        form, _ = self._ngrams.written(word, (word, ""))
        is_plain = form.islower() or word in self._always_capital
        return probability * (self._plain_factor if is_plain else self._name_factor)
