"""Words into classes, by k-means over the words on either side of them."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow.compute as pc
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from swiftype.build.arrays import Ints
from swiftype.build.tokenise.lexicon import Lexicon

_FEATURE_WORDS = 2000
_DIMENSIONS = 100
_FITTED_WORDS = 20_000
_PLACED_WORDS = 100_000  # Rarer ones go by their ending alone.
_ENDING_LETTERS = 3
_ENDING_WORTH = 2  # Occurrences.
_ENDINGS_AT_ONCE = 20_000


def cluster(lexicon: Lexicon, streams: Iterable[Ints], size: int) -> Ints:
    """Each word's class. `streams` are the text as word ids."""
    ranked = np.argsort(-lexicon.counts, kind="stable")
    placed = ranked[: min(np.count_nonzero(lexicon.counts), _PLACED_WORDS)]
    counts = lexicon.counts[placed]
    # The commonest tokens are like no other, and get a class each. So does the unknown word.
    own = size // 4
    features = _features(lexicon.counts, placed, streams)
    # One thread, as sums of floats depend on how they are shared out.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # A dull text leaves classes empty.
        warnings.simplefilter("ignore", RuntimeWarning)
        reducer = TruncatedSVD(min(_DIMENSIONS, len(placed) - 1), random_state=0)
        vectors = normalize(reducer.fit(features[:_FITTED_WORDS]).transform(features))
        fitted = slice(own, _FITTED_WORDS)
        means = KMeans(size - own - 1, n_init=1, max_iter=30, random_state=0)
        means.fit(vectors[fitted], sample_weight=np.sqrt(counts[fitted]))

        # A rare word's few neighbours say less of it than `-ing` or `-ly` does.
        endings = pc.utf8_slice_codeunits(lexicon.spellings, -_ENDING_LETTERS).dictionary_encode()
        ending_of = endings.indices.to_numpy()
        ones, places = np.ones(len(placed), np.float32), (ending_of[placed], np.arange(len(placed)))
        members = sparse.csr_array((ones, places), (len(endings.dictionary), len(placed)))
        firsts = range(0, members.shape[0], _ENDINGS_AT_ONCE)
        by_ending = [normalize(members[at : at + _ENDINGS_AT_ONCE] @ vectors) for at in firsts]
        vectors *= counts[:, None] / _ENDING_WORTH
        vectors += np.concatenate(by_ending)[ending_of[placed]]
        classes: Ints = np.concatenate(list(map(means.predict, by_ending)))[ending_of] + own + 1
        classes[placed] = means.predict(normalize(vectors)) + own + 1
    classes[placed[:own]] = np.arange(own)
    classes[lexicon.unknown] = own
    return classes


def _features(counts: Ints, placed: Ints, streams: Iterable[Ints]) -> Any:
    """By rank: PPMI with each of the commonest words after it, and before it."""
    rows, width = len(placed), min(len(placed), _FEATURE_WORDS)
    rank_of = np.full(len(counts), rows, np.int32)
    rank_of[placed] = np.arange(rows)
    together = sparse.csr_array((rows, 2 * width), dtype=np.int64)
    for stream in streams:
        ranks = rank_of[stream]
        for shift, words, beside in ((0, ranks[:-1], ranks[1:]), (width, ranks[1:], ranks[:-1])):
            is_used = (words < rows) & (beside < width)
            places = words[is_used], beside[is_used] + shift
            ones = np.ones(len(places[0]), np.int32)
            together += sparse.csr_array((ones, places), together.shape)
    found = together.tocoo()
    shares = counts[placed] / counts.sum()
    by_chance = counts[placed][found.row] * shares[found.col % width]
    found.data = np.maximum(np.log(found.data / by_chance), 0).astype(np.float32)
    return normalize(found.tocsr())
