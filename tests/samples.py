"""Seeded text, and ways to look at a whole model."""

import itertools
import random
from contextlib import closing
from itertools import accumulate

from swiftype.model.ngram.store.followers import Followers
from swiftype.model.ngram.store.reader import Store
from swiftype.model.ngram.store.records import BACKOFF_ZERO, DEPTH_BITS

WORDS = [
    "".join(letters) for size in (1, 2, 3) for letters in itertools.product("bdeko", repeat=size)
]
# The three words before the last are the same, so only a 5-gram tells the endings apart.
FIVE_GRAM_CASES = [("The baker went to the ", "mill"), ("The sailor went to the ", "harbour")]
FIVE_GRAM_TEXT = "".join(f"{before}{word}.\n" for before, word in FIVE_GRAM_CASES) * 20


def random_lines(seed, lines=300, words=40):
    """Zipf-like words, each leaning on the one before, so that long n-grams repeat."""
    lots = random.Random(seed)
    vocabulary = WORDS[:words]
    weights = [1 / rank**1.3 for rank in range(1, len(vocabulary) + 1)]
    found = []
    for _ in range(lines):
        steps = lots.choices(range(len(vocabulary)), weights, k=lots.randint(1, 9))
        pairs = zip([0, *steps], steps, strict=False)
        found.append(" ".join(vocabulary[(a % 3 * 2 + b) % len(vocabulary)] for a, b in pairs))
    return found


def random_text(seed, lines=300, words=40):
    return "\n".join(random_lines(seed, lines, words)) + "\n"


def stored_contexts(store):
    """Every context of one word or more, in key order, with its followers."""
    context = ()
    for block in store.blocks(store.order):
        starts, columns = [0, *accumulate(block.sizes)], block[3:]
        for row, label in enumerate(block.labels):
            word, depth = divmod(label, 1 << DEPTH_BITS)
            context = (*context[: depth - 1], word)
            backoff = block.backoffs[row] - BACKOFF_ZERO
            yield context, Followers(columns, starts[row], starts[row + 1], backoff)


def stored_ngrams(path):
    """{n-gram in reading order: (count, cost)} for every n-gram of a model."""
    with closing(Store(path)) as store:
        spellings = list(store.vocabulary)
        found = {
            (word,): (store.vocabulary.count(number), store.unigrams.costs[number])
            for number, word in enumerate(spellings)
        }
        for context, followers in stored_contexts(store):
            words = tuple(spellings[word] for word in reversed(context))
            for row in range(followers.start, followers.end):
                ngram = (*words, spellings[followers.words[row]])
                found[ngram] = (followers.packed_counts[row] >> 1, followers.costs[row])
        return found


def bar(predictor, text, **options):
    return [suggestion.text for suggestion in predictor.suggest(text, **options)]
