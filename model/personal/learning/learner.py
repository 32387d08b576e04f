"""From texts to the store, in batches that each go in whole or not at all."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np

from swiftype.model.personal.connected import ConnectedStore
from swiftype.model.personal.learning.counts import Counts
from swiftype.model.personal.learning.occurrences import Array, Occurrences, Tokenise, are_among
from swiftype.model.personal.learning.paragraphs import Paragraph, paragraphs
from swiftype.model.personal.learning.revisions import Revisions
from swiftype.model.personal.storage import counting, passages
from swiftype.model.personal.storage.hashes import Hasher
from swiftype.model.personal.writing import Learned, Writing
from swiftype.model.sources import Sources
from swiftype.model.token_arrays import tokenise_lines

_BATCH_CHARACTERS = 6_000_000  # A few seconds, for which other writers wait.
_AFTER_STOP = re.compile(r"(?<=\w{3}[.?!]) ")  # Where the language may change.
_SHORT_PARAGRAPH = 3  # Words, as in a greeting or an item of a list.

Batch = list[tuple[Writing, list[Paragraph]]]


class _Line(NamedTuple):
    """A paragraph's run of sentences in one language."""

    text_number: int
    paragraph: int  # Copies within one text share a number, as does a run of short ones.
    is_known: bool
    is_greeting: bool
    text: str


class Learner:
    def __init__(
        self,
        store: ConnectedStore,
        language_of: Callable[[str], int],
        tokenise: Tokenise | None = None,
    ) -> None:
        self._store, self._language_of = store, language_of
        self._tokenise = tokenise or tokenise_lines

    def batches(self, writings: Iterable[Writing]) -> Iterator[Batch]:
        batch: Batch = []
        size = 0
        for writing in writings:
            batch.append((writing, []))
            for paragraph in paragraphs(writing.text):
                if size > _BATCH_CHARACTERS:
                    yield batch
                    batch, size = [(writing, [])], 0
                batch[-1][1].append(paragraph)
                size += len(paragraph.text)
        if size:
            yield batch

    def learn(self, batch: Batch) -> Learned:
        self._store.catch_up()
        return self._store.database.write(lambda connection: self._learn(connection, batch))

    def _learn(self, connection: Connection, batch: Batch) -> Learned:
        hasher = Hasher(connection)
        keyed = {p.fingerprint: hasher.of_fingerprint(p.fingerprint) for _, ps in batch for p in ps}
        known = {plain for plain in keyed if passages.has_fingerprint(connection, keyed[plain])}
        passages.add_fingerprints(connection, [keyed[plain] for plain in keyed.keys() - known])
        is_file = np.array([writing.is_file for writing, _ in batch])
        words = sum(
            self._count(connection, hasher, self._store.languages[language], lines, is_file)
            for language, lines in self._lines(batch, set(known)).items()
        )
        return Learned(words, len(known), sum(len(p.text) for _, ps in batch for p in ps))

    def _lines(self, batch: Batch, known: set[int]) -> dict[int, list[_Line]]:
        """By language. A text with no new paragraph has none."""
        found = defaultdict(list)
        numbers: dict[tuple[int, str], int] = {}
        for text_number, (writing, its_paragraphs) in enumerate(batch):
            if known.issuperset(each.fingerprint for each in its_paragraphs):
                continue
            number, was_short = 0, False
            for text, fingerprint in its_paragraphs:
                is_short = text.count(" ") < _SHORT_PARAGRAPH
                if not (is_short and was_short):  # A list's items are too short to know again.
                    number = numbers.setdefault((text_number, text), len(numbers))
                is_greeting, was_short = writing.is_fresh and is_short, is_short
                for language, run in self._by_language(text):
                    line = _Line(text_number, number, fingerprint in known, is_greeting, run)
                    found[language].append(line)
                known.add(fingerprint)
        return {key: sorted(lines, key=lambda line: line.paragraph) for key, lines in found.items()}

    def _by_language(self, paragraph: str) -> list[tuple[int, str]]:
        if len(self._store.languages) == 1:
            return [(0, paragraph)]
        runs = groupby(_AFTER_STOP.split(paragraph), self._language_of)
        return [(language, " ".join(sentences)) for language, sentences in runs]

    def _count(
        self,
        connection: Connection,
        hasher: Hasher,
        sources: Sources,
        lines: list[_Line],
        is_file: Array,
    ) -> int:
        *columns, texts = zip(*lines, strict=True)
        found = Occurrences(texts, sources.model.tokeniser, self._tokenise, hasher)
        if not len(found.hashes):
            return 0
        line_of = found.line_of[found.place]
        text_of, paragraph_of, is_known, is_greeting = (np.array(c)[line_of] for c in columns)

        revisions = Revisions(
            passages.read_passages(connection), found.hashes, paragraph_of, ~is_known
        )
        revisions.discount_earlier_versions(text_of)
        is_new = revisions.is_new
        # "Best wishes" is the same paragraph in every letter, and yet is written anew each time.
        is_mostly_new = np.bincount(text_of, is_new) > np.bincount(text_of) / 2
        is_new |= is_greeting & is_mostly_new[text_of]
        passages.replace_passages(connection, *revisions.changes())

        was_used = are_among(found.hashes, revisions.stored_hashes)
        forgotten = passages.forgotten_words(connection)
        if forgotten:
            # A forgotten word starts anew when it is written again. No file brings it back.
            is_gone = are_among(found.spelling_hashes, np.array(forgotten, np.uint64))
            is_forgotten = found.touching(is_gone[found.tokens])
            is_new = is_new & ~(is_forgotten & is_file[text_of])
            was_used &= ~is_forgotten
            passages.unforget(connection, found.hashes[is_new & is_forgotten].tolist())
        counts = Counts(connection, sources, found, is_new, was_used)
        for step in counts.batches(self._store.database):
            counting.add_counts(connection, step)
        counting.make_room(connection, sources.language.code)
        return counts.words
