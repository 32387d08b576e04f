"""From text to the store, in batches that each go in whole or not at all."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import blake2b
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from swiftype.model.ngrams import probability_of
from swiftype.model.personal.connected import ConnectedStore
from swiftype.model.personal.expectation import Expectation
from swiftype.model.personal.learning.lesson import History, Lesson, paragraphs
from swiftype.model.personal.storage import counting
from swiftype.model.sources import Sources

# Short transactions keep other processes from waiting, and let the trust follow the text.
_BATCH_CHARACTERS = 25_000
_JUDGED_WORDS = 400  # Of a batch. They stand for all of it in the record of predicting.
_LEAST_PROBABILITY = 1e-9
_AFTER_STOP = re.compile(r"(?<=\w{3}[.?!]) ")  # Where the language may change.


class Learned(NamedTuple):
    words: int
    repeated: int  # Paragraphs that were learned before.
    characters: int


class Learner:
    def __init__(self, store: ConnectedStore, language_of: Callable[[str], int]) -> None:
        self._store, self._language_of = store, language_of

    def batches(self, texts: Iterable[str]) -> Iterator[dict[int, str]]:
        """Paragraphs by fingerprint. One that a text repeats has another fingerprint each time."""
        batch: dict[int, str] = {}
        size = 0
        for text in texts:
            times: Counter[str] = Counter()
            for paragraph in paragraphs(text):
                times[paragraph] += 1
                content = f"{times[paragraph]} {paragraph}".encode(errors="replace")
                batch[int.from_bytes(blake2b(content, digest_size=7).digest())] = paragraph
                size += len(paragraph)
                if size > _BATCH_CHARACTERS:
                    yield batch
                    batch, size = {}, 0
        if batch:
            yield batch

    def learn(self, batch: dict[int, str], once: bool) -> Learned:
        """With `once`, the fingerprints are stored too, and those that are there are left out."""
        while True:
            fresh = {key: batch[key] for key in self._unseen(batch)} if once else batch
            lessons = self._lessons(fresh.values())
            change = partial(_add, lessons, list(fresh) if once else [])
            # It fails only if another process has just learned one of these paragraphs.
            if not lessons or self._store.database.write(change):
                break
        words = sum(lesson.uses.total() for lesson in lessons)
        return Learned(words, len(batch) - len(fresh), sum(map(len, batch.values())))

    def _unseen(self, fingerprints: Iterable[int]) -> list[int]:
        query = (
            "SELECT value FROM json_each(?) WHERE value IN (SELECT fingerprint FROM fingerprints)"
        )
        wanted = list(fingerprints)
        seen = self._store.database.read(lambda rows: {row[0] for row in rows}, query, str(wanted))
        return [each for each in wanted if each not in seen]

    def _lessons(self, texts: Iterable[str]) -> list[Lesson]:
        self._store.catch_up()
        by_language: dict[int, list[str]] = {}
        for paragraph in texts:
            for number, sentences in groupby(_AFTER_STOP.split(paragraph), self._language_of):
                by_language.setdefault(number, []).append(" ".join(sentences))
        lessons = (
            _lesson(self._store.languages[number], each) for number, each in by_language.items()
        )
        return [lesson for lesson in lessons if lesson.uses]


def _add(lessons: list[Lesson], fingerprints: list[int], connection: Connection) -> bool:
    if fingerprints and not counting.add_fingerprints(connection, fingerprints):
        return False
    for lesson in lessons:
        counting.add_lesson(connection, lesson)
    return True


def _lesson(sources: Sources, texts: list[str]) -> Lesson:
    model, lesson = sources.model, Lesson(sources.language.code)

    def is_wanted(word: str, is_name: bool) -> bool:
        if sources.is_right(word):
            return True
        if is_name:
            return model.find(word) is not None or not sources.speller.is_capital_slip(word)
        return not sources.speller.is_slip(word)

    seen = [each for text in texts for each in lesson.read(text, model.tokeniser, is_wanted)]
    lesson.new_words = {word for word in lesson.uses if model.find(word) is None}
    _judge(lesson, sources, seen)
    return lesson


def _judge(lesson: Lesson, sources: Sources, seen: list[tuple[History, str]]) -> None:
    """Note how well the habits, as they were before these words, would have predicted them."""
    model, habits = sources.model, sources.habits
    stride = len(seen) // _JUDGED_WORDS + 1
    if habits is None or not habits.total:
        return
    for history, word in seen[::stride]:
        word_id = model.find(word)
        expected = 0.0 if word_id is None else probability_of(model.after(history).cost(word_id))
        credit = Expectation(habits, history, habits.trust).credit(
            word, expected + _LEAST_PROBABILITY
        )
        for depth, (hit, chance) in enumerate(credit):
            lesson.hits[depth] += hit * stride
            lesson.chances[depth] += chance * stride
