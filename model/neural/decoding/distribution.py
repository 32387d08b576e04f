"""From the network's chances for tokens to chances for words, at one place in a text.

A branch holds the words that start with the same tokens. They share its chance in proportion to
their n-gram probabilities, until the branch is opened by asking the network what follows it.
"""

import weakref
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swiftype.model.neural.decoding.word_trie import Lexicon
from swiftype.model.neural.runtime.prefix_cache import Chances, Path
from swiftype.model.neural.runtime.subwords import Pieces
from swiftype.model.ngram.model import Distribution, probability_of

# The weight in a branch of all the words that the n-gram model lacks, and its fall with each token.
_UNLISTED, _UNLISTED_DEEPER = 3e-6, 0.1
_WIDTH = 8


class Branch(NamedTuple):
    path: Path
    letters: str
    chance: float
    words: NDArray[np.intp]
    weights: NDArray[np.float32]
    unlisted: float
    total: float


class Fork:
    """An opened branch, or the start of the word."""

    def __init__(self, outlook: "Outlook", stem: Branch | None, chances: Chances) -> None:
        # A cycle would hold these large arrays until the next full garbage collection.
        self._outlook: Outlook = weakref.proxy(outlook)
        self._stem, self._chances = stem, chances
        self._branches: dict[int, Branch] = {}
        pieces = outlook.pieces
        self._index = pieces.after_space if outlook.is_spaced and not stem else pieces.attached
        self._apostrophe_factor = 1.0
        if stem is None:
            # Whether a space comes first is known.
            spaced = float(chances @ pieces.has_space)
            self._scale = 1 / max(spaced if outlook.is_spaced else 1 - spaced, 1e-6)
            self.ends_here = 0.0
        else:
            # Words are listed with the straight apostrophe, so it gets the curly one's chance too.
            straight = float(chances[self._index.starting_with("'")].sum())
            curly = float(chances[pieces.curly_apostrophe])
            self._apostrophe_factor += curly / max(straight, 1e-9)
            self._scale = stem.chance
            goes_on = float(chances[self._index.tokens].sum()) + curly
            self.ends_here = stem.chance * max(1 - goes_on, 0.0)

    def chance(self, token: int) -> float:
        return self._scale * self._chances.item(token)

    def branch(self, token: int) -> Branch:
        if token not in self._branches:
            path, letters = (self._stem.path, self._stem.letters) if self._stem else ((), "")
            piece = self._outlook.pieces.letters[token]
            chance = self.chance(token) * (self._apostrophe_factor if piece[:1] == "'" else 1)
            self._branches[token] = self._outlook.branch((*path, token), letters + piece, chance)
        return self._branches[token]

    def branches(self, prefix: str) -> Iterator[Branch]:
        """The likeliest of those whose words may start with these letters."""
        rest = prefix[len(self._stem.letters) :] if self._stem else prefix
        tokens = self._index.starting_with(rest)
        if len(tokens) > _WIDTH:
            tokens = tokens[self._chances[tokens].argpartition(-_WIDTH)[-_WIDTH:]]
        for token in tokens.tolist() + self._index.short_of(rest):
            if self._stem or self._outlook.pieces.letters[token][0] != "'":
                yield self.branch(token)


class Outlook:
    """What holds from one letter of a word to the next."""

    def __init__(
        self,
        pieces: Pieces,
        lexicon: Lexicon,
        ngrams: Distribution,
        is_spaced: bool,
        starts_sentence: bool,
    ) -> None:
        self.pieces, self.lexicon = pieces, lexicon
        self.is_spaced, self.starts_sentence = is_spaced, starts_sentence
        self.listed = lexicon.probabilities(ngrams)
        self.forks: dict[Path, Fork] = {}
        self._trie = lexicon.after_space if is_spaced else lexicon.attached
        self._shares = self._trie.shares[int(starts_sentence)]
        self._unlisted = _UNLISTED * probability_of(ngrams.levels[-1][1])

    def branch(self, path: Path, letters: str, chance: float) -> Branch:
        rows = self._trie.rows(path)
        words = self._trie.words[rows]
        weights = self.listed[words] * self._shares[rows]
        unlisted = self._unlisted * _UNLISTED_DEEPER ** (len(path) - 1)
        total = sum(weights.tolist()) if len(words) < 40 else float(weights.sum())
        return Branch(path, letters, chance, words, weights, unlisted, total + unlisted)

    def open(self, stem: Branch | None, chances: Chances) -> Fork:
        path = stem.path if stem else ()
        if path not in self.forks:
            self.forks[path] = Fork(self, stem, chances)
        return self.forks[path]
