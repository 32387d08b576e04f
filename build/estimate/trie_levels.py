"""What estimation hands to the writer: the levels of a trie of contexts, in fixed point."""

from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints
from swiftype.model.ngram.store import records


class TrieLevel(NamedTuple):
    """The contexts of one length, sorted by parent and word, and then their followers."""

    parents: Ints
    context_words: Ints
    backoffs: Ints
    sizes: Ints
    words: Ints
    costs: Ints
    packed_counts: Ints


def to_costs(probabilities: Floats, zero: int = 0) -> Ints:
    """-ln(probability) in fixed point, rounded, with `zero` added."""
    costs = np.log(np.maximum(probabilities, 1e-300)) * -records.COST_PER_NAT + (zero + 0.5)
    found: Ints = np.clip(costs, 0, records.MAX_COST).astype(np.uint16)
    return found
