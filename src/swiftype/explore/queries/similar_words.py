"""A word's neighbours: the words that a model has between the same other words."""

import numpy as np

from swiftype.build.arpa.stored_ngrams import stored_orders
from swiftype.build.arrays import Floats, sum_by_row
from swiftype.model.ngram.store.reader import Store
from swiftype.model.ngram.store.records import COST_PER_NAT

# Added to each squared length, or a word known from one pair would be like everything beside it.
_DOUBT = 20.0


class SimilarWords:
    """A word is a vector of how strongly each other word goes before it, and after it.

    The strength is positive mutual information. Making the vectors reads all the model's pairs.
    """

    def __init__(self, store: Store) -> None:
        self._size = len(store.vocabulary)
        pairs = next(stored_orders(store, 2))
        self._sides = [side.astype(np.intp) for side in pairs.ngrams().T]
        gains = np.array(store.unigrams.costs, np.float32)[pairs.words] - pairs.costs
        self._strengths = np.maximum(gains, 0) / COST_PER_NAT
        squares = sum(sum_by_row(side, self._strengths**2, self._size) for side in self._sides)
        self._lengths = np.sqrt(squares + _DOUBT)

    def of(self, word: int, most: int) -> list[tuple[int, float]]:
        """Words and their likeness from 0 to 1, the nearest first."""
        products: Floats = np.zeros(self._size)
        for own, other in (self._sides, self._sides[::-1]):
            rows = np.flatnonzero(own == word)
            vector = np.zeros(self._size, np.float32)
            vector[other[rows]] = self._strengths[rows]
            products += sum_by_row(own, self._strengths * vector[other], self._size)
        likeness = products / (self._lengths * self._lengths[word])
        likeness[word] = 0
        nearest = np.argsort(-likeness, kind="stable")[:most]
        return [(int(each), float(likeness[each])) for each in nearest if likeness[each] > 0]
