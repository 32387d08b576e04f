"""A keystroke flows one way: cursor, sources, mixture, corrections, written suggestions."""

import os
import re
import threading
from collections.abc import Mapping, Sequence
from typing import Self

from swiftype.model import casing
from swiftype.model.corrections import corrections, merged
from swiftype.model.cursor import Cursor, is_prose, read_cursor
from swiftype.model.document import DocumentMemory, TextWindow
from swiftype.model.errors import OptionError, SwiftypeError
from swiftype.model.locations import find_model
from swiftype.model.mixture import Mixture, Scored, Sources
from swiftype.model.ngrams import NgramModel
from swiftype.model.phrases import continuation
from swiftype.model.store.reader import Store
from swiftype.model.suggestion import Kind, Suggestion
from swiftype.model.tokeniser import MAX_WORD_LENGTH, word_spans
from swiftype.model.word_filter import WordFilter

_CHUNKS = re.compile(r"\S+")
_LEAST_HISTORY = 2  # The document's phrases need two words, whatever the model's order.


class Predictor:
    """Suggests words from a model: a name, a path, or None for the built-in English one."""

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        *,
        filter_offensive: bool = True,
        spelling: str = "any",
        abbreviations: Mapping[str, str] | None = None,
    ) -> None:
        self.path = find_model(model)
        self.name = self.path.stem
        ngrams = NgramModel(Store(self.path))
        self._tokeniser = ngrams.tokeniser
        self.language = self._tokeniser.language.code
        word_filter = WordFilter(
            self._tokeniser.language, ngrams.store.blocked, filter_offensive, spelling
        )
        self._sources: Sources | None = Sources(ngrams, word_filter)
        self._depth = max(ngrams.store.order - 1, _LEAST_HISTORY)
        self._abbreviations = dict(abbreviations or {})
        self._window = TextWindow(self._tokeniser)
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._sources:
            self._sources.model.close()
        self._sources = None

    @property
    def sources(self) -> Sources:
        if self._sources is None:
            raise SwiftypeError("the predictor is closed")
        return self._sources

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
        cursor = read_cursor(text, self._tokeniser, self._depth)
        if cursor is not None and k:
            with self._lock:
                found = self._words(text, cursor, self._mixture(text, cursor, document), k, phrases)
        if phrases and self._abbreviations:
            found[:0] = self._expansions(text, cursor)
        return found[:k]

    def corrections(
        self, text: str, k: int = 5, document: DocumentMemory | None = None
    ) -> list[Suggestion]:
        """What the finished word at the end of `text` may have been meant to be."""
        cursor = read_cursor(text, self._tokeniser, self._depth)
        if cursor is None or not cursor.typed:
            return []
        with self._lock:
            mixture = self._mixture(text, cursor, document)
            fixes = corrections(
                mixture, self._tokeniser.fold(cursor.typed), [], k, is_finished=True
            )
            return [self._written(fix, "correction", text, cursor, mixture) for fix in fixes]

    def misspellings(
        self, line: str, document: DocumentMemory | None = None
    ) -> list[tuple[int, int]]:
        """The spans of the words that look misspelled. Names and code are left alone."""
        spans = []
        for chunk in _CHUNKS.finditer(line):
            if not is_prose(chunk[0]):
                continue
            for start, end in word_spans(chunk[0]):
                start, end = start + chunk.start(), end + chunk.start()
                if end - start <= MAX_WORD_LENGTH and self._is_misspelled(line, start, end):
                    spans.append((start, end))
        return spans

    def _is_misspelled(self, line: str, start: int, end: int) -> bool:
        written = line[start:end]
        word = self._tokeniser.fold(written)
        sources = self.sources
        if self._tokeniser.is_verbatim or written in self._abbreviations:
            return False
        if word in sources.filter.preferred:
            return True
        if sources.model.find(word.removesuffix("'s")) is not None or not written[1:].islower():
            return False
        if written[0].isupper():
            cursor = read_cursor(line[max(start - 100, 0) : end], self._tokeniser, self._depth)
            if cursor is None or not cursor.place.starts_sentence:
                return False
        return sources.model.find(word) is None and sources.speller.looks_wrong(word)

    def _mixture(self, text: str, cursor: Cursor, document: DocumentMemory | None) -> Mixture:
        start = 0 if document is None else text.rfind("\n") + 1
        self._window.follow(text, start, cursor.chunk_start)
        memories = [self._window.memory] if document is None else [self._window.memory, document]
        return Mixture(self.sources, memories, cursor.place.history)

    def _words(
        self, text: str, cursor: Cursor, mixture: Mixture, k: int, phrases: bool
    ) -> list[Suggestion]:
        typed = self._tokeniser.fold(cursor.typed)
        is_natural = not self._tokeniser.is_verbatim
        best = completions = mixture.best(typed, k, is_natural and cursor.wants_name)
        if is_natural and (fixes := corrections(mixture, typed, best, k)):
            best = merged(mixture, typed, completions, fixes, k)
        found = [
            self._written(
                each, "word" if each in completions else "correction", text, cursor, mixture
            )
            for each in best
        ]
        if (
            phrases
            and k > 1
            and found
            and (phrase := self._phrase(found, best, text, cursor, mixture))
        ):
            found[k - 1 :] = [phrase]
        return found

    def _written(
        self, scored: Scored, kind: Kind, text: str, cursor: Cursor, mixture: Mixture
    ) -> Suggestion:
        probability, word = scored
        if not self._tokeniser.is_verbatim:
            word = casing.cased(*mixture.forms(word), cursor, self._tokeniser.language)
            word = casing.with_own_apostrophe(word, text)
        return Suggestion(word, probability, cursor.start, kind)

    def _phrase(
        self,
        found: Sequence[Suggestion],
        best: Sequence[Scored],
        text: str,
        cursor: Cursor,
        mixture: Mixture,
    ) -> Suggestion | None:
        first = found[0]
        # Letters that are typed already leave only the words that they begin to compete with.
        rivals = sum(each.probability for each in found) if cursor.typed else 1.0
        words, probability = continuation(mixture, best[0][1], first.probability / rivals)
        if not words:
            return None
        rest = casing.with_own_apostrophe(" ".join(words), text)
        if first.text.isupper() and (cursor.place.follows_shouting or len(cursor.typed) > 1):
            rest = self._tokeniser.language.upper(rest) if cursor.typed.isupper() else rest
        return Suggestion(
            f"{first.text} {rest}", first.probability * probability, first.start, "phrase"
        )

    def _expansions(self, text: str, cursor: Cursor | None) -> list[Suggestion]:
        """An abbreviation may be a word or, like `;addr`, all that stands after the last space."""
        chunk = "" if not text or text[-1].isspace() else text[-200:].rsplit(None, 1)[-1]
        for short in (chunk, cursor.typed if cursor else ""):
            expansion = self._abbreviations.get(short)
            if expansion is None and (expansion := self._abbreviations.get(short.lower())):
                expansion = self._tokeniser.language.capitalise(expansion)
            if expansion:
                return [Suggestion(expansion, 1.0, len(text) - len(short), "phrase")]
        return []
