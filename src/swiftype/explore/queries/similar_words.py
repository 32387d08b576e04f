"""Distributional similarity: the words that a model has between the same other words."""

import numpy as np

from swiftype.build.arpa.stored_ngrams import stored_orders
from swiftype.build.arrays import Floats, sum_by_row
from swiftype.model.ngram.store.reader import Store
from swiftype.model.ngram.store.records import COST_PER_NAT

# Added to each squared length, or a word known from one pair would be like everything beside it.
_SHRINKAGE = 20.0


class SimilarWords:
    """A word is a vector of how strongly each other word goes before it, and after it.

    The strength is positive pointwise mutual information (PPMI). Making the vectors reads all the
    model's pairs.
    """

    def __init__(self, store: Store) -> None:
        self._size = len(store.vocabulary)
        pairs = next(stored_orders(store, 2))
        self._sides = [side.astype(np.intp) for side in pairs.ngrams().T]
        gains = np.array(store.unigrams.costs, np.float32)[pairs.words] - pairs.costs
        self._ppmi = np.maximum(gains, 0) / COST_PER_NAT
        squares = sum(sum_by_row(side, self._ppmi**2, self._size) for side in self._sides)
        self._lengths = np.sqrt(squares + _SHRINKAGE)

    def of(self, word: int, most: int) -> list[tuple[int, float]]:
        """Words and their cosine similarity from 0 to 1, the nearest first."""
        products: Floats = np.zeros(self._size)
        for own, other in (self._sides, self._sides[::-1]):
            rows = np.flatnonzero(own == word)
            vector = np.zeros(self._size, np.float32)
            vector[other[rows]] = self._ppmi[rows]
            products += sum_by_row(own, self._ppmi * vector[other], self._size)
        cosines = products / (self._lengths * self._lengths[word])
        cosines[word] = 0
        nearest = np.argsort(-cosines, kind="stable")[:most]
        return [(int(each), float(cosines[each])) for each in nearest if cosines[each] > 0]
