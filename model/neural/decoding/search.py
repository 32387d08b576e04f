"""The network's likeliest words for the letters typed, opening the branches that are in doubt."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.neural.decoding.distribution import Branch, Fork, Outlook
from swiftype.model.neural.decoding.word_trie import DEPTH
from swiftype.model.neural.runtime.prefix_cache import Chances, Path

# Gives what follows each of these continuations of the text, or None if there is no time to.
Ask = Callable[[Sequence[Path]], list[Chances] | None]

# A pass costs about as much as six more tokens in it. So it is taken only if this share of the
# chance is in doubt, and then less doubtful branches come along. So do the likeliest words, since
# what follows them is the next word's answer.
_WORTH_A_PASS, _WORTH_A_TOKEN, _LIKELY_WORD = 0.35, 0.04, 0.25
_MOST_OPENED = 4
_PASSES = 2
_TRUST_IN_ENDING = 0.75
_EACH_MORE_LETTER = 0.05  # The chance that an unlisted word goes on with the letter typed.


class Leaf(NamedTuple):
    """The part of an unopened branch that fits the letters typed."""

    branch: Branch
    words: NDArray[np.intp]
    weights: NDArray[np.float32]
    worth: float  # Of a unit of weight.
    chance: float


class Search:
    """Which branches it opens depends on the text alone, and not on which are at hand."""

    def __init__(
        self, outlook: Outlook, sources: Sources, prefix: str, fit: Callable[[str], float]
    ) -> None:
        """`fit` says how well a written form's capitals agree with those typed."""
        self._outlook, self._sources, self._prefix, self._fit = outlook, sources, prefix, fit
        self._ids = sources.model.starting_with(prefix)
        self._opened: dict[Path, Fork] = {(): outlook.forks[()]}
        self._leaves = list(self._leaves_of(self._opened[()]))
        self.ended: dict[str, float] = {}  # Written forms that the network saw to their end.

    def deepen(self, ask: Ask) -> None:
        for _ in range(_PASSES):
            stems = self._worth_opening()
            answers = ask([stem.path for stem in stems]) if stems else None
            if answers is None:
                return
            for stem, chances in zip(stems, answers, strict=True):
                fork = self._opened[stem.path] = self._outlook.open(stem, chances)
                self._leaves += self._leaves_of(fork)
                if len(stem.letters) >= len(self._prefix):
                    self.ended[stem.letters] = fork.ends_here * self._fit(stem.letters)
            self._leaves = [leaf for leaf in self._leaves if leaf.branch.path not in self._opened]

    def candidates(self, k: int) -> list[str]:
        """Folded words, with some to spare."""
        fold = self._sources.language.fold
        found = [(chance, fold(form)) for form, chance in self.ended.items()]
        if self._leaves:
            words = np.concatenate([leaf.words for leaf in self._leaves])
            chances = np.concatenate([leaf.weights * leaf.worth for leaf in self._leaves])
            best = np.argsort(-chances, kind="stable")[:k]
            spellings = map(self._sources.spelling, words[best].tolist())
            found += zip(chances[best].tolist(), spellings, strict=True)
        return [word for _, word in nlargest(k, found)]

    def chance(self, form: str, weight: float, listed_weight: float, least: float) -> float:
        """Of one written form, or 0 if it is plainly below `least`.

        `weight` takes the place of `listed_weight` among the words of its branch.
        """
        tokens = self._outlook.lexicon.encode(" " * self._outlook.is_spaced + form)
        fork = self._opened[()]
        if fork.chance(tokens[0]) < least:
            return 0.0
        for token in tokens:
            branch = fork.branch(token)
            if branch.path not in self._opened:
                rivals = max(branch.total - listed_weight, branch.unlisted)
                return branch.chance * weight / (weight + rivals)
            fork = self._opened[branch.path]
        return fork.ends_here

    def _leaves_of(self, fork: Fork) -> Iterator[Leaf]:
        low, high = self._ids
        for branch in fork.branches(self._prefix):
            words, weights, total = branch.words, branch.weights, branch.total
            if (missing := len(self._prefix) - len(branch.letters)) > 0:
                fits = (words >= low) & (words < high)
                words, weights = words[fits], weights[fits]
                total = float(weights.sum()) + branch.unlisted * _EACH_MORE_LETTER**missing
            worth = branch.chance * self._fit(branch.letters) / branch.total
            yield Leaf(branch, words, weights, worth, worth * total)

    def _surest_part(self, leaf: Leaf) -> float:
        """The chance of its likeliest word, less where the n-gram model alone chose the ending."""
        if not len(leaf.words):
            return 0.0
        best = leaf.weights.argmax()
        is_spelled = len(self._sources.spelling(leaf.words.item(best))) == len(leaf.branch.letters)
        return leaf.worth * leaf.weights.item(best) * (1.0 if is_spelled else _TRUST_IN_ENDING)

    def _worth_opening(self) -> list[Branch]:
        whole = sum(leaf.chance for leaf in self._leaves) + sum(self.ended.values())
        if not self._prefix:
            whole = max(whole, 0.5)  # Most of the chance may lie beyond the few leaves.
        ranked = []
        for leaf in self._leaves:
            if leaf.chance > _WORTH_A_TOKEN * whole and len(leaf.branch.path) < DEPTH:
                doubt = leaf.chance - self._surest_part(leaf)
                if doubt > _WORTH_A_TOKEN * whole or leaf.chance > _LIKELY_WORD * whole:
                    ranked.append((doubt, leaf.branch.path, leaf.branch))
        ranked = nlargest(_MOST_OPENED, ranked)
        is_worth_it = sum(doubt for doubt, *_ in ranked) > _WORTH_A_PASS * whole
        return [branch for *_, branch in ranked] if is_worth_it else []
