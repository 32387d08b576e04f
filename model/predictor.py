"""A keystroke flows one way: cursor, sources, mixture, corrections, written suggestions."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Self

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.dictionary.word_filter import WordFilter
from swiftype.model.document_cache import RECENT, DocumentMemory, TextWindow
from swiftype.model.errors import OptionError, SwiftypeError
from swiftype.model.ngram.model import NgramModel
from swiftype.model.ngram.store.reader import Store
from swiftype.model.personal.word_keys import words_in
from swiftype.model.personal.writing import Learned, Writing
from swiftype.model.ranking.combiner import Mixture
from swiftype.model.ranking.languages import LOOK_BACK, LanguageShares
from swiftype.model.ranking.suggester import Suggesting, blended, expansion
from swiftype.model.spelling.misspellings import misspelled_spans
from swiftype.model.suggestion import Suggestion
from swiftype.model.text.cursor import read_cursor
from swiftype.support.paths import Models, find_models

if TYPE_CHECKING:
    from swiftype.model.neural.decoding.decoder import NeuralSource
    from swiftype.model.neural.install.choice import Wanted
    from swiftype.model.personal.connected import ConnectedStore
    from swiftype.model.personal.learning.occurrences import Tokenise

_LEAST_HISTORY = 2  # The document's and the user's phrases need two words, whatever the order.
_SHARE_TO_GUESS = 0.2  # A less likely language only completes words.


class Predictor:
    """Suggests words from a model: a name, a path, or None for the built-in English one.

    With a list of models it follows the language being typed. With `personal` it uses the user's
    own words, and `learn` and `forget` work. `neural` adds a neural model: True for the default
    one, a name on the Hugging Face hub, or a folder.
    """

    def __init__(
        self,
        model: Models = None,
        personal: bool = False,
        neural: "Wanted" = None,
        *,
        filter_offensive: bool = True,
        spelling: str = "any",
        abbreviations: Mapping[str, str] | None = None,
    ) -> None:
        self.paths = find_models(model)
        self.path = self.paths[0]
        self.name = "+".join(path.stem for path in self.paths)
        self._languages: list[Sources] = []
        self.personal: ConnectedStore | None = None
        self.neural: NeuralSource | None = None
        with ExitStack() as opened:
            for path in self.paths:
                ngrams = NgramModel(opened.enter_context(closing(Store(path))))
                language, blocked = ngrams.tokeniser.language, ngrams.store.blocked
                word_filter = WordFilter(language, blocked, filter_offensive, spelling)
                self._languages.append(Sources(ngrams, word_filter))
            self._shares = LanguageShares([sources.model for sources in self._languages])
            if personal:
                from swiftype.model.personal import connected

                self.personal = opened.enter_context(connected.ConnectedStore(self._languages))
            if neural:
                from swiftype.model.neural.install.choice import open_source

                self.neural = open_source(neural, self._languages)
            self._opened = opened.pop_all()
        self.languages = [sources.language.code for sources in self._languages]
        self.language = self.languages[0]
        self._tokeniser = self.sources.model.tokeniser
        self._abbreviations = dict(abbreviations or {})
        self._window = TextWindow(self._tokeniser)
        self._recent = TextWindow(self._tokeniser, is_recent=True)
        self._mixtures: dict[Sources, Mixture] = {}  # The latest of each language.
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()
        self._languages, self.neural = [], None

    @property
    def sources(self) -> Sources:
        """Those of the first model."""
        if not self._languages:
            raise SwiftypeError("the predictor is closed")
        return self._languages[0]

    @property
    def all_sources(self) -> list[Sources]:
        return self._languages

    def knows(self, word: str) -> bool:
        models = (sources.model for sources in self._languages)
        return any(model.find(model.tokeniser.fold(word)) is not None for model in models)

    def new_document(self) -> DocumentMemory:
        """A memory for an editor to keep all the lines in but the cursor's own."""
        return DocumentMemory(self._tokeniser)

    def suggest(
        self,
        text: str,
        k: int = 5,
        *,
        phrases: bool = False,
        document: DocumentMemory | None = None,
    ) -> list[Suggestion]:
        """The best k words for the place where `text` ends, best first."""
        if k < 0:
            raise OptionError(f"k must not be negative, but is {k}")
        found: list[Suggestion] = []
        with self._lock:
            languages, shares = self._at_cursor(text, document)
            if len(languages) == 1 and k:
                found = languages[0].words(k)
            elif languages and k:
                pairs = zip(languages, shares, strict=True)
                answers = [each.words(k, share >= _SHARE_TO_GUESS) for each, share in pairs]
                found = blended(languages, shares, answers)[:k]
            if phrases and k > 1 and found:
                phrase = languages[shares.index(max(shares))].phrase(found)
                found[k - 1 :] = [phrase] if phrase else found[k - 1 :]
        if phrases and self._abbreviations:
            found[:0] = expansion(text, self._abbreviations, self._tokeniser)
        return found[:k]

    def corrections(
        self, text: str, k: int = 5, document: DocumentMemory | None = None
    ) -> list[Suggestion]:
        """What the finished word at the end of `text` may have been meant to be."""
        with self._lock:
            languages, shares = self._at_cursor(text, document)
            answers = [language.corrections(k) for language in languages]
            return blended(languages, shares, answers)[:k] if languages else []

    def misspellings(
        self, line: str, document: DocumentMemory | None = None
    ) -> list[tuple[int, int]]:
        """The spans of the words that look misspelled. Names and code are left alone."""
        with self._lock:
            return list(misspelled_spans(line, self._current(), self._abbreviations))

    def learn(self, text: str) -> int:
        """Count the words of the user's own text. Gives the number that were not learned before."""
        return sum(step.words for step in self.learn_all([Writing(text)]))

    def learn_all(
        self, writings: Iterable[Writing], tokenise: "Tokenise | None" = None
    ) -> Iterator[Learned]:
        """Learn in steps. `tokenise` can be one that is faster on much text."""
        from swiftype.model.personal.learning.learner import Learner

        learner = Learner(self._need_store(), self._shares.likeliest, tokenise)
        for batch in learner.batches(writings):
            with self._lock:
                step = learner.learn(batch)
            yield step

    def forget(self, word: str) -> bool:
        """Erase a word, or each word of a name, from the personal data. False if none was there."""
        store = self._need_store()
        with self._lock:
            for sources in self._languages:
                sources.forgotten.update(map(sources.language.fold, words_in(word)))
            return bool(store.forget([word]))

    def _need_store(self) -> "ConnectedStore":
        if not (self.sources and self.personal):
            raise OptionError("learning and forgetting need Predictor(personal=True)")
        return self.personal

    def _current(self) -> list[Sources]:
        if self.sources and self.personal:
            self.personal.catch_up()
        return self._languages

    def _memories(
        self, text: str, end: int, document: DocumentMemory | None
    ) -> list[DocumentMemory]:
        self._window.follow(text, 0 if document is None else text.rfind("\n") + 1, end)
        memories = [self._window.memory, *([document] if document else [])]
        if end > RECENT:
            self._recent.follow(text, 0, end)
            memories.append(self._recent.memory)
        return memories

    def _at_cursor(
        self, text: str, document: DocumentMemory | None
    ) -> tuple[list[Suggesting], list[float]]:
        """Each language ready to answer, and its share. Neither, where no word belongs."""
        memories: list[DocumentMemory] = []
        found = []
        for sources in self._current():
            model = sources.model
            cursor = read_cursor(text, model.tokeniser, max(model.store.order - 1, _LEAST_HISTORY))
            if cursor is None:
                return [], []
            if not memories:
                memories = self._memories(text, cursor.chunk_start, document)
            mixture = self._mixtures.get(sources)
            if not (mixture and mixture.is_for(memories, cursor.place.history)):
                mixture = self._mixtures[sources] = Mixture(sources, memories, cursor.place.history)
            ranking = self.neural.over(mixture, text, cursor) if self.neural else mixture
            found.append(Suggesting(ranking, text, cursor))
        if len(found) == 1:
            return found, [1.0]
        assert cursor
        return found, self._shares.after(text[max(cursor.start - LOOK_BACK, 0) : cursor.start])
