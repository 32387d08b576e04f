"""Word classes from a tokenised corpus, and the class bigram and skip-bigram tables."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Floats, Ints, Mask
from swiftype.build.run.work_files import load
from swiftype.build.run.workspace import Stage, Workspace
from swiftype.build.tokenise.batches import stream_path
from swiftype.build.tokenise.corpus import TokenisedCorpus
from swiftype.build.tokenise.lexicon import type_numbers_path
from swiftype.model.errors import CorpusError
from swiftype.model.ngram.store import class_tables
from swiftype.model.ngram.store.class_tables import ClassTables

_FEWEST_CLASSES, _MOST_CLASSES = 8, 768
_TOKENS_PER_PAIR_OF_CLASSES = 16
_WORDS_PER_CLASS = 4  # At the least.
_PRIOR = 100  # Occurrences that it takes to outweigh having no lift.
_FAR_POWER = 0.7  # The last word has said part of it already.
_BYTES, _BYTES_PER_TOKEN, _MOST_BYTES = 200_000_000, 10, 1_500_000_000  # Of memory, as measured.
_CLUSTERING = Stage("Grouping", 0.4, 0.4)


class LearnedClasses(NamedTuple):
    classes: Ints  # By word of the lexicon.
    near: bytes
    far: bytes

    def tables(self, is_kept: Mask, probabilities: Floats) -> ClassTables:
        """For a model of some of the words, with these probabilities for them."""
        classes = self.classes[is_kept]
        masses = np.bincount(classes, probabilities, math.isqrt(len(self.near)))
        return ClassTables(classes.tolist(), masses.tolist(), self.near, self.far)


def learn_classes(text: TokenisedCorpus, workspace: Workspace) -> LearnedClasses:
    """Call it before the text is counted, which uses up the streams of its tokens."""
    from swiftype.build.classes.clustering import cluster

    lexicon = text.lexicon
    tokens = int(lexicon.counts.sum())
    affordable = math.isqrt(tokens // _TOKENS_PER_PAIR_OF_CLASSES)
    size = min(affordable, int((lexicon.counts > 0).sum()) // _WORDS_PER_CLASS, _MOST_CLASSES)
    if size < _FEWEST_CLASSES:
        raise CorpusError("--word-classes: the text has too few words to group")

    workspace.budget.require(_BYTES + min(tokens * _BYTES_PER_TOKEN, _MOST_BYTES), "--word-classes")

    def streams() -> Iterator[Ints]:
        for batch in range(text.batches):
            workspace.report(_CLUSTERING, 0)
            words = text.codes[load(type_numbers_path(workspace.folder, batch))] >> 1
            yield words[load(stream_path(workspace.folder, batch)).tokens]

    classes = cluster(lexicon, streams(), size)
    # What follows a word that was seen once is the best guess at what follows an unknown one.
    rows = np.where(lexicon.counts == 1, classes[lexicon.unknown], classes) * size
    near, far = np.zeros((2, size * size), np.int64)
    for words in streams():
        starts, columns = rows[words], classes[words]
        near += np.bincount(starts[:-1] + columns[1:], minlength=len(near))
        is_within = words[1:-1] != lexicon.boundary
        far += np.bincount((starts[:-2] + columns[2:])[is_within], minlength=len(far))
    near, far = near.reshape(size, size), far.reshape(size, size)
    return LearnedClasses(classes, _levels(near, 1), _levels(far, _FAR_POWER))


def _levels(counts: Ints, power: float) -> bytes:
    """Each lift, P(next class | class) / P(next class), smoothed towards 1 and quantised."""
    usual = (counts.sum(axis=0) + 1) / (counts.sum() + len(counts))
    lifts = (counts / usual + _PRIOR) / (counts.sum(axis=1, keepdims=True) + _PRIOR)
    levels = np.round(np.log(lifts) * power * class_tables.LEVELS_PER_NAT)
    return bytes((levels + class_tables.LEVEL_ZERO).clip(0, class_tables.MAX_LEVEL).astype("u1"))
