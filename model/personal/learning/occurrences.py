"""Lines in one language as arrays: each use of a word, a pair or a triple, with its hash."""

import re
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swiftype.model.personal.learning.secrets import GAP
from swiftype.model.personal.storage.hashes import Hasher, ngram_hash
from swiftype.model.text import tokeniser as rules
from swiftype.model.text.token_arrays import TokenisedLines, mark_sentences
from swiftype.model.text.tokeniser import BOUNDARY, UNKNOWN, Tokeniser

Array = NDArray[Any]
Tokenise = Callable[[Sequence[str], Tokeniser], TokenisedLines]

NO_TOKEN, _START, _UNKNOWN = range(3)  # The first spellings.
_LONGEST_HISTORY = 4
_SHORT_SENTENCE = 3  # Words.
_FILTER_BITS = (1 << 20) - 1
_HIDDEN_CHUNKS = re.compile(rf"(?<![^ ])[^ {GAP}]*+{GAP}[^ ]*+")
_PLACEHOLDER = "x" * (rules.MAX_WORD_LENGTH + 1)  # Too long to be a word.


class Occurrences:
    """A row is one use. Triples are the longest, since more would give the text away.

    `word`, `last` and `earlier` hold numbers of `spellings`. `place` is the word's among all the
    tokens, by which `written`, `shows_case` and `line_of` are indexed.
    """

    def __init__(
        self, lines: Sequence[str], tokeniser: Tokeniser, tokenise: Tokenise, hasher: Hasher
    ) -> None:
        lines = [_HIDDEN_CHUNKS.sub(_PLACEHOLDER, line) if GAP in line else line for line in lines]
        self.types, self.written, line_edges = tokenise(lines, tokeniser)
        numbers = {"": NO_TOKEN, BOUNDARY: _START, UNKNOWN: _UNKNOWN}
        folded = (UNKNOWN if each.form == _PLACEHOLDER else each.spelling for each in self.types)
        of_type = np.array([numbers.setdefault(each, len(numbers)) for each in folded], np.int32)
        self.spellings, self._numbers = list(numbers), numbers
        self.spelling_hashes = np.array(list(map(hasher.of, numbers)), np.uint64)
        self.tokens = tokens = of_type[self.written]
        self.line_of = np.repeat(np.arange(len(lines), dtype=np.int32), np.diff(line_edges))

        traits = np.array([each.traits for each in self.types], np.uint8)[self.written]
        is_last, self.shows_case = mark_sentences(traits, line_edges)
        self._is_first = np.roll(is_last, 1)
        last = np.where(self._is_first, _START, np.roll(tokens, 1))
        earlier = np.where(self._is_first, NO_TOKEN, np.roll(last, 1))
        is_word = (traits & rules.IS_WORD != 0) & (tokens != _UNKNOWN)
        is_pair = is_word & (last != _UNKNOWN)
        is_triple = is_pair & (earlier != _UNKNOWN) & (earlier != NO_TOKEN)
        self.place, depth = np.nonzero(np.stack([is_word, is_pair, is_triple], axis=1))
        self.word = tokens[self.place]
        self.last = np.where(depth > 0, last[self.place], NO_TOKEN)
        self.earlier = np.where(depth > 1, earlier[self.place], NO_TOKEN)
        self.hashes = self._hashes_of(self.word, self.last, self.earlier)

    def history(self, place: int) -> tuple[str, ...]:
        """The folded tokens before a word, the nearest first."""
        found: list[str] = []
        while len(found) < _LONGEST_HISTORY and not self._is_first[place]:
            place -= 1
            found.append(self.spellings[self.tokens[place]])
        return (*found, BOUNDARY)[:_LONGEST_HISTORY]

    def sentences(self, text_of: Array) -> tuple[Array, Array]:
        """For each occurrence: its sentence's number, and that sentence's length in words.

        Numbers rise from text to text. Within one, copies of a sentence share theirs. So does a
        run of short sentences, such as a list's items, which could not be known again one by one.
        """
        starts = np.flatnonzero(np.diff(np.cumsum(self._is_first)[self.place], prepend=0))
        words = np.add.reduceat(self.last == NO_TOKEN, starts, dtype=np.int64)
        lengths = np.repeat(words, np.diff(starts, append=len(self.place)))
        goes_on = (np.maximum(words[1:], words[:-1]) <= _SHORT_SENTENCE) & (
            np.diff(text_of[starts]) == 0
        )
        starts = starts[np.append(True, ~goes_on)]
        keys = np.stack(
            [text_of[starts].astype(np.uint64), np.add.reduceat(self.hashes, starts)], 1
        )
        numbers = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
        return np.repeat(numbers, np.diff(starts, append=len(self.place))), lengths

    def touching(self, is_marked: Array) -> Array:
        """For each occurrence, whether one of its tokens is at a marked place."""
        found: Array = is_marked[self.place]
        found |= (self.last > _START) & is_marked[self.place - 1]
        found |= (self.earlier > _START) & is_marked[np.maximum(self.place - 2, 0)]
        return found

    def stored_hashes(self, connection: Connection, language: str) -> Array:
        """Those of the store's words, pairs and triples that are made of these lines' tokens."""
        connection.execute("CREATE TEMP TABLE tokens (token TEXT PRIMARY KEY) WITHOUT ROWID")
        connection.executemany("INSERT INTO tokens VALUES (?)", zip(self.spellings, strict=True))
        # The plus signs keep SQLite from looking up every combination of three tokens.
        rows = connection.execute(
            """SELECT word, '', '' FROM words WHERE language = ? AND word IN tokens UNION ALL
            SELECT word, last, earlier FROM grams
            WHERE language = ? AND last IN tokens AND +earlier IN tokens AND +word IN tokens""",
            [language, language],
        )
        found = [self._numbers.get(token, _UNKNOWN) for row in rows for token in row]
        connection.execute("DROP TABLE tokens")
        return self._hashes_of(*np.array(found, np.int32).reshape(-1, 3).T)

    def _hashes_of(self, *numbers: Array) -> Array:
        found: Array = ngram_hash(*(self.spelling_hashes[each] for each in numbers))
        return found


def are_among(values: Array, others: Array) -> Array:
    """`np.isin` in a fraction of its time: a table of last bits rules most values out at once."""
    has_bits = np.zeros(_FILTER_BITS + 1, bool)
    has_bits[others.view(np.int64) & _FILTER_BITS] = True
    found: Array = has_bits[values.view(np.int64) & _FILTER_BITS]
    ordered, likely = np.sort(others), values[found]
    found[found] = ordered[np.searchsorted(ordered[:-1], likely)] == likely
    return found
