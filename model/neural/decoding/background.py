"""The neural model for an editor: a thread runs the network, and a key waits only briefly."""

import threading
import time
from collections.abc import Sequence

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.errors import ModelError
from swiftype.model.neural.decoding.decoder import NeuralSource
from swiftype.model.neural.decoding.word_trie import Lexicon
from swiftype.model.neural.runtime.prefix_cache import Chances, Path
from swiftype.model.neural.runtime.token_model import Reader
from swiftype.model.ranking.combiner import Mixture, Ranking
from swiftype.model.suggestion import Suggestion
from swiftype.model.text.cursor import Cursor

PATIENCE = 0.018  # Seconds, for all that one key asks.
# A pass cannot be interrupted, so one that nobody waits for is kept short.
_URGENT_TOKENS, _SPARE_TIME_TOKENS = 24, 6
_TIME_TO_DRAW = 0.02  # Reading ahead starts this much later, so as not to delay the frame.
_GUESSES = 2
_CHARACTERS_AHEAD = (15, 40, 80)  # Notice enough to read the next window before it is needed.


class BackgroundSource(NeuralSource):
    def __init__(self, reader: Reader, patience: float = PATIENCE) -> None:
        super().__init__(reader)
        self.is_behind = False  # The last key was answered without the network.
        self._patience, self._deadline = patience, 0.0
        self._drawn_by = 0.0
        self._changed = threading.Condition()  # It guards the reader's answers too.
        self._urgent: Sequence[Path] = ()
        self._likely: Sequence[Path] = ()
        self._windows: Sequence[Path] = ()
        self._unspelled: Sources | None = None
        self._failure: Exception | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, name="neural", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self._thread.join()

    def over(self, others: Mixture, text: str, cursor: Cursor) -> Ranking:
        self._deadline = time.monotonic() + self._patience
        ranking = super().over(others, text, cursor)
        if cursor.typed:  # Inside a word, a phrase makes do with what was read ahead.
            self._deadline -= PATIENCE
        if self.helps(others.sources):
            self.is_behind = ranking is others
            before = text[: cursor.start]
            now = self.reader.context(before)
            later = (self.reader.context(before, ahead) for ahead in _CHARACTERS_AHEAD)
            self._windows = [now, next((path for path in later if path != now), now)]
        return ranking

    def expect(self, text: str, offers: Sequence[Suggestion]) -> None:
        """Until the next key, read what a space or an accept would make of the text."""
        texts = [text, *(text[: offer.start] + offer.text for offer in offers[:_GUESSES])]
        likely = [self.reader.context(f"{each.rstrip(' ')} ") for each in texts]
        with self._changed:
            self._likely, self._drawn_by = likely, time.monotonic() + _TIME_TO_DRAW
            self._changed.notify_all()

    def take_failure(self) -> ModelError | None:
        failure, self._failure = self._failure, None
        return None if failure is None else ModelError(f"the neural model failed: {failure}")

    def _chances(self, paths: Sequence[Path]) -> list[Chances] | None:
        with self._changed:
            if self.reader.unread(paths):
                if (left := self._deadline - time.monotonic()) <= 0:
                    return None
                self._urgent, self._likely = paths, ()
                self._changed.notify_all()
                if not self._changed.wait_for(lambda: not self.reader.unread(paths), left):
                    return None
            return self.reader.chances(paths)

    def _lexicon(self, sources: Sources) -> Lexicon | None:
        with self._changed:
            if sources not in self.lexicons:
                self._unspelled = sources
                self._changed.notify_all()
                left = self._deadline - time.monotonic()
                self._changed.wait_for(lambda: sources in self.lexicons, left)
            return self.lexicons.get(sources)

    def _work(self) -> None:
        try:
            while self._take_a_step():
                pass
        except Exception as error:  # Such as no more memory. The editor must outlive it.
            self._failure = error

    def _take_a_step(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self._unspelled or self._next_pass())
            if self._is_closed:
                return False
            if not self.reader.unread(self._urgent) and self._drawn_by > time.monotonic():
                self._changed.wait(self._drawn_by - time.monotonic())
                return True
            sources, next_pass = self._unspelled, self._next_pass()
        if sources:
            self._spell(sources)
        elif next_pass:
            answers = self.reader.tree.read(*next_pass, keep=self._windows)
            with self._changed:
                self.reader.remember(answers)
                self._changed.notify_all()
        return True

    def _next_pass(self) -> tuple[list[Path], int] | None:
        if unread := self.reader.unread(self._urgent):
            return unread, _URGENT_TOKENS
        if unread := self.reader.unread(self._likely):
            return unread, _SPARE_TIME_TOKENS
        unread = self.reader.unread(self._windows)
        return (unread, _SPARE_TIME_TOKENS) if unread else None

    def _spell(self, sources: Sources) -> None:
        try:
            lexicon = Lexicon(sources.model.store, self.reader.pieces)
        except ModelError:  # Closed meanwhile, or damaged, which typing will report.
            lexicon = None
        with self._changed:
            if lexicon:
                self.lexicons[sources] = lexicon
            self._unspelled = None
            self._changed.notify_all()
