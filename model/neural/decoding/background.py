"""The neural model for an editor: a thread runs the network, and a key waits only briefly."""

import threading
import time
from collections.abc import Callable, Sequence

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.errors import ModelError
from swiftype.model.neural.decoding.decoder import NeuralDecoder
from swiftype.model.neural.decoding.search import WordSearch
from swiftype.model.neural.decoding.word_trie import TokenisedVocabulary
from swiftype.model.neural.runtime.prefix_cache import Probabilities, TokenIds
from swiftype.model.neural.runtime.token_model import TokenModel
from swiftype.model.suggestion import Suggestion
from swiftype.model.text.cursor import Cursor

PATIENCE = 0.018  # Seconds, for all that one key asks.
# A pass cannot be interrupted, so one that nobody waits for is kept short.
_URGENT_TOKENS, _SPARE_TIME_TOKENS = 24, 6
_TIME_TO_DRAW = 0.02  # Reading ahead starts this much later, so as not to delay the frame.
_GUESSES = 2
_CHARACTERS_AHEAD = (15, 40, 80)  # Notice enough to read the next window before it is needed.


class BackgroundDecoder(NeuralDecoder):
    def __init__(self, token_model: TokenModel, patience: float = PATIENCE) -> None:
        super().__init__(token_model)
        self.is_behind = False  # The last key was answered without the network.
        self._patience, self._deadline = patience, 0.0
        self._drawn_by = 0.0
        self._changed = threading.Condition()  # It guards the token model's answers too.
        self._urgent: Sequence[TokenIds] = ()
        self._likely: Sequence[TokenIds] = ()
        self._windows: Sequence[TokenIds] = ()
        self._untokenised: Dictionary | None = None
        self._failure: Exception | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, name="neural", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self._thread.join()

    def search(
        self,
        dictionary: Dictionary,
        before: str,
        cursor: Cursor,
        capital_fit: Callable[[str], float],
        is_new_key: bool,
    ) -> WordSearch | None:
        if is_new_key:
            self._deadline = time.monotonic() + self._patience
        search = super().search(dictionary, before, cursor, capital_fit, is_new_key)
        if is_new_key:
            if cursor.typed:  # Inside a word, a phrase makes do with what was read ahead.
                self._deadline -= PATIENCE
            self.is_behind = search is None
            now = self.token_model.context(before)
            later = (self.token_model.context(before, ahead) for ahead in _CHARACTERS_AHEAD)
            self._windows = [now, next((path for path in later if path != now), now)]
        return search

    def expect(self, text: str, offers: Sequence[Suggestion]) -> None:
        """Until the next key, read what a space or an accept would make of the text."""
        texts = [text, *(text[: offer.start] + offer.text for offer in offers[:_GUESSES])]
        likely = [self.token_model.context(f"{each.rstrip(' ')} ") for each in texts]
        with self._changed:
            self._likely, self._drawn_by = likely, time.monotonic() + _TIME_TO_DRAW
            self._changed.notify_all()

    def take_failure(self) -> ModelError | None:
        failure, self._failure = self._failure, None
        return None if failure is None else ModelError(f"the neural model failed: {failure}")

    def _probabilities(self, paths: Sequence[TokenIds]) -> list[Probabilities] | None:
        with self._changed:
            if self.token_model.unread(paths):
                if (left := self._deadline - time.monotonic()) <= 0:
                    return None
                self._urgent, self._likely = paths, ()
                self._changed.notify_all()
                if not self._changed.wait_for(lambda: not self.token_model.unread(paths), left):
                    return None
            return self.token_model.probabilities(paths)

    def _vocabulary(self, dictionary: Dictionary) -> TokenisedVocabulary | None:
        with self._changed:
            if dictionary not in self.vocabularies:
                self._untokenised = dictionary
                self._changed.notify_all()
                left = self._deadline - time.monotonic()
                self._changed.wait_for(lambda: dictionary in self.vocabularies, left)
            return self.vocabularies.get(dictionary)

    def _work(self) -> None:
        try:
            while self._take_a_step():
                pass
        except Exception as error:  # Such as no more memory. The editor must outlive it.
            self._failure = error

    def _take_a_step(self) -> bool:
        with self._changed:
            self._changed.wait_for(
                lambda: self._is_closed or self._untokenised or self._next_pass()
            )
            if self._is_closed:
                return False
            if not self.token_model.unread(self._urgent) and self._drawn_by > time.monotonic():
                self._changed.wait(self._drawn_by - time.monotonic())
                return True
            dictionary, next_pass = self._untokenised, self._next_pass()
        if dictionary:
            self._tokenise_vocabulary(dictionary)
        elif next_pass:
            answers = self.token_model.cache.read(*next_pass, keep=self._windows)
            with self._changed:
                self.token_model.remember(answers)
                self._changed.notify_all()
        return True

    def _next_pass(self) -> tuple[list[TokenIds], int] | None:
        if unread := self.token_model.unread(self._urgent):
            return unread, _URGENT_TOKENS
        if unread := self.token_model.unread(self._likely):
            return unread, _SPARE_TIME_TOKENS
        unread = self.token_model.unread(self._windows)
        return (unread, _SPARE_TIME_TOKENS) if unread else None

    def _tokenise_vocabulary(self, dictionary: Dictionary) -> None:
        try:
            vocabulary = TokenisedVocabulary(dictionary.model.store, self.token_model.subwords)
        except ModelError:  # Closed meanwhile, or damaged, which typing will report.
            vocabulary = None
        with self._changed:
            if vocabulary:
                self.vocabularies[dictionary] = vocabulary
            self._untokenised = None
            self._changed.notify_all()
