"""From texts to the store, in batches that each go in whole or not at all."""

import os
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np

from swiftype.model.personal.connected import ConnectedStore
from swiftype.model.personal.learning.batches import BatchCounter
from swiftype.model.personal.learning.occurrences import Occurrences, Tokenise, are_among
from swiftype.model.personal.learning.paragraphs import Paragraph, paragraphs
from swiftype.model.personal.learning.revisions import Revisions, TextIdentity
from swiftype.model.personal.storage import counting, passages
from swiftype.model.personal.storage.hashes import Hasher
from swiftype.model.personal.writing import Learned, Writing
from swiftype.model.spelling.speller import Speller
from swiftype.model.text.token_arrays import tokenise_lines

_BATCH_CHARACTERS = 6_000_000  # A few seconds, for which other writers wait.
_AFTER_STOP = re.compile(r"(?<=\w{3}[.?!]) ")  # Where the language may change.
_LONGEST_FORMULA = 10  # Words, as in a greeting or a sign-off. A wallet's phrase has more.

Batch = list[tuple[Writing, list[Paragraph]]]


class _Line(NamedTuple):
    """A paragraph's run of sentences in one language."""

    text_number: int
    is_known: bool  # By its paragraph's fingerprint.
    text: str


class Learner:
    def __init__(
        self,
        store: ConnectedStore,
        spellers: Sequence[Speller],
        language_of: Callable[[str], int],
        tokenise: Tokenise | None = None,
    ) -> None:
        self._store, self._spellers, self._language_of = store, spellers, language_of
        self._tokenise = tokenise or tokenise_lines

    def batches(self, writings: Iterable[Writing]) -> Iterator[Batch]:
        batch: Batch = []
        size = 0
        for writing in writings:
            batch.append((writing, []))
            for paragraph in paragraphs(writing.text):
                if size > _BATCH_CHARACTERS:
                    yield batch
                    # With its path, the rest would pass for a new version of the start.
                    batch, size = [(writing._replace(path=None), [])], 0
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
        writings = [writing for writing, _ in batch]
        words = sum(
            self._count(connection, hasher, self._spellers[language], lines, writings)
            for language, lines in self._lines(batch, set(known)).items()
        )
        return Learned(words, len(known), sum(len(p.text) for _, ps in batch for p in ps))

    def _lines(self, batch: Batch, known: set[int]) -> dict[int, list[_Line]]:
        """By language. A text with no new paragraph has none."""
        found = defaultdict(list)
        for number, (_, its_paragraphs) in enumerate(batch):
            if known.issuperset(each.fingerprint for each in its_paragraphs):
                continue
            for text, fingerprint in its_paragraphs:
                for language, run in self._by_language(text):
                    found[language].append(_Line(number, fingerprint in known, run))
                known.add(fingerprint)
        return found

    def _by_language(self, paragraph: str) -> list[tuple[int, str]]:
        if len(self._spellers) == 1:
            return [(0, paragraph)]
        runs = groupby(_AFTER_STOP.split(paragraph), self._language_of)
        return [(language, " ".join(sentences)) for language, sentences in runs]

    def _count(
        self,
        connection: Connection,
        hasher: Hasher,
        speller: Speller,
        lines: list[_Line],
        writings: list[Writing],
    ) -> int:
        *columns, texts = zip(*lines, strict=True)
        found = Occurrences(texts, speller.dictionary.model.tokeniser, self._tokenise, hasher)
        if not len(found.hashes):
            return 0
        line_of = found.line_of[found.place]
        text_of, is_known = (np.array(column)[line_of] for column in columns)
        sentence_of, lengths = found.sentences(text_of)
        stored = passages.read_passages(connection)
        revisions = Revisions(stored, found.hashes, sentence_of, text_of)
        origins = [TextIdentity(_origin(each, hasher), each.is_whole_document) for each in writings]
        is_new = revisions.new_uses(origins, is_known)
        # "Best wishes" is the same sentence in every letter, and yet is written anew each time.
        is_mostly_new = np.bincount(text_of, is_new) > np.bincount(text_of) / 2
        is_fresh = np.array([each.is_fresh for each in writings])[text_of] & is_mostly_new[text_of]
        is_new |= is_fresh & (lengths <= _LONGEST_FORMULA)
        passages.replace_passages(connection, *revisions.changes(is_new))

        was_used = are_among(found.hashes, revisions.stored_hashes)
        if forgotten := passages.forgotten_words(connection):
            # A forgotten word starts anew when it is written again. No file brings it back.
            is_gone = are_among(found.spelling_hashes, np.array(forgotten, np.uint64))
            is_forgotten = found.touching(is_gone[found.tokens])
            is_new &= ~(is_forgotten & np.array([each.is_stored for each in writings])[text_of])
            was_used &= ~is_forgotten
            passages.unforget(connection, found.hashes[is_new & is_forgotten].tolist())
        counts = BatchCounter(connection, speller, found, is_new, was_used)
        for step in counts.batches(self._store):
            counting.add_counts(connection, step)
        counting.make_room(connection, speller.dictionary.language.code)
        return counts.words


def _origin(writing: Writing, hasher: Hasher) -> int:
    if writing.path is None:
        return -random.SystemRandom().getrandbits(62) - 1
    return hasher.of(os.path.realpath(writing.path))
