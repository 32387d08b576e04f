"""The neural model as a predictor's source. This one always waits for the network."""

from collections.abc import Sequence
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.neural.decoding.distribution import Outlook
from swiftype.model.neural.decoding.search import Search
from swiftype.model.neural.decoding.word_trie import Lexicon
from swiftype.model.neural.runtime.prefix_cache import Chances, Path
from swiftype.model.neural.runtime.token_model import Reader
from swiftype.model.ngram.model import Distribution
from swiftype.model.ranking.combiner import Mixture, Ranking
from swiftype.model.sources.neural import NeuralMixture, fit_of_capitals
from swiftype.model.text.cursor import Cursor, Place

_OUTLOOKS = 8  # The word at the cursor and those of a phrase.


def helps(languages: Sequence[str], sources: Sources) -> bool:
    """Outside the languages that it was made for, a small network makes suggestions worse."""
    return sources.language.code in languages and not sources.model.tokeniser.is_verbatim


class NeuralSource:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.lexicons: WeakKeyDictionary[Sources, Lexicon] = WeakKeyDictionary()
        self._outlook = lru_cache(_OUTLOOKS)(self._new_outlook)

    def helps(self, sources: Sources) -> bool:
        return helps(self.reader.languages, sources)

    def over(self, others: Mixture, text: str, cursor: Cursor) -> Ranking:
        """The mixture with the network in it, or `others` where that has no say."""
        if not self.helps(others.sources):
            return others
        return self._over(others, text[: cursor.start], cursor)

    def _chances(self, paths: Sequence[Path]) -> list[Chances] | None:
        return self.reader.chances(paths)

    def _lexicon(self, sources: Sources) -> Lexicon | None:
        if sources not in self.lexicons:
            self.lexicons[sources] = Lexicon(sources.model.store, self.reader.pieces)
        return self.lexicons[sources]

    def _over(self, others: Mixture, before: str, cursor: Cursor) -> Ranking:
        sources, context = others.sources, self.reader.context(before)
        lexicon, answers = self._lexicon(sources), self._chances([context])
        if lexicon is None or answers is None:
            return others
        ngrams, place = sources.model.after(cursor.place.history), cursor.place
        outlook = self._outlook(context, lexicon, ngrams, before[-1:] == " ", place.starts_sentence)
        outlook.open(None, answers[0])
        prefix = sources.language.fold(cursor.typed)
        search = Search(outlook, sources, prefix, partial(fit_of_capitals, cursor))
        search.deepen(lambda paths: self._chances([context + path for path in paths]))

        def after(following: Mixture, form: str) -> Ranking:
            longer = f"{before}{form} "
            next_place = Place(following.history, False, False)
            return self._over(following, longer, Cursor("", len(longer), len(longer), next_place))

        return NeuralMixture(others, outlook, search, cursor, after)

    def _new_outlook(
        self, _: Path, lexicon: Lexicon, ngrams: Distribution, is_spaced: bool, is_first: bool
    ) -> Outlook:
        return Outlook(self.reader.pieces, lexicon, ngrams, is_spaced, is_first)
