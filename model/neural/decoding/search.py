"""The network's likeliest words for the letters typed, expanding the branches that are in doubt."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.neural.decoding.distribution import Branch, ExpandedBranch, NextWordDistribution
from swiftype.model.neural.decoding.word_trie import DEPTH
from swiftype.model.neural.runtime.prefix_cache import Probabilities, TokenIds

# Gives what follows each of these continuations of the text, or None for one not read in time.
Ask = Callable[[Sequence[TokenIds]], Sequence[Probabilities | None]]

# A leaf's doubt is its mass outside its likeliest word. Shares are of all that fits the prefix.
# A pass costs about as much as six more tokens in it, so it needs more doubt than each leaf does.
_LEAST_DOUBT_SHARE_OF_PASS, _LEAST_DOUBT_SHARE_OF_LEAF = 0.08, 0.012
# A leaf with this share of the mass comes along anyway: what follows it is the next word's answer.
_LIKELY_WORD_SHARE = 0.25
_MOST_LEAVES_PER_PASS = 6  # Each is one more token for the network to read.
_MOST_PASSES_PER_KEY = 3  # Each looks one token further into the words, so it needs the one before.
_TRUST_IN_ENDING = 0.75  # That the n-gram model alone picks the right end for a word.
_EACH_MORE_LETTER = 0.05  # The probability that an unlisted word goes on with the letter typed.


class Leaf(NamedTuple):
    """The part of an unexpanded branch that fits the letters typed."""

    branch: Branch
    words: NDArray[np.intp]
    weights: NDArray[np.float32]
    worth: float  # Of a unit of weight.
    probability: float


class WordSearch:
    """Which branches it expands depends on the text alone, and not on which are at hand."""

    def __init__(
        self,
        distribution: NextWordDistribution,
        dictionary: Dictionary,
        prefix: str,
        fit: Callable[[str], float],
    ) -> None:
        """`fit` says how well a written form's capitals agree with those typed."""
        self._distribution, self._dictionary = distribution, dictionary
        self._prefix, self._fit = prefix, fit
        self._ids = dictionary.model.starting_with(prefix)
        self._expanded: dict[TokenIds, ExpandedBranch] = {(): distribution.expanded[()]}
        self._leaves = list(self._leaves_of(self._expanded[()]))
        self.ended: dict[str, float] = {}  # Written forms that the network saw to their end.

    def deepen(self, ask: Ask) -> None:
        for _ in range(_MOST_PASSES_PER_KEY):
            stems = self._worth_expanding()
            answers = zip(stems, ask([stem.path for stem in stems]), strict=True)
            answered = [(stem, answer) for stem, answer in answers if answer is not None]
            if not answered:
                return
            for stem, probabilities in answered:
                expanded = self._expanded[stem.path] = self._distribution.expand(
                    stem, probabilities
                )
                self._leaves += self._leaves_of(expanded)
                if len(stem.letters) >= len(self._prefix):
                    self.ended[stem.letters] = expanded.ends_here * self._fit(stem.letters)
            self._leaves = [leaf for leaf in self._leaves if leaf.branch.path not in self._expanded]

    def candidates(self, k: int) -> list[str]:
        """Folded words, with some to spare."""
        fold = self._dictionary.language.fold
        found = [(probability, fold(form)) for form, probability in self.ended.items()]
        if self._leaves:
            words = np.concatenate([leaf.words for leaf in self._leaves])
            probabilities = np.concatenate([leaf.weights * leaf.worth for leaf in self._leaves])
            best = np.argsort(-probabilities, kind="stable")[:k]
            spellings = map(self._dictionary.spelling, words[best].tolist())
            found += zip(probabilities[best].tolist(), spellings, strict=True)
        return [word for _, word in nlargest(k, found)]

    def ngram_probability(self, word_id: int | None) -> float:
        return 0.0 if word_id is None else self._distribution.listed.item(word_id)

    def probability(self, form: str, weight: float, listed_weight: float, least: float) -> float:
        """Of one written form, or 0 if it is plainly below `least`.

        `weight` takes the place of `listed_weight` among the words of its branch.
        """
        tokens = self._distribution.vocabulary.encode(" " * self._distribution.is_spaced + form)
        expanded = self._expanded[()]
        if expanded.probability(tokens[0]) < least:
            return 0.0
        for token in tokens:
            branch = expanded.branch(token)
            if branch.path not in self._expanded:
                rivals = max(branch.total - listed_weight, branch.unlisted)
                return branch.probability * weight / (weight + rivals)
            expanded = self._expanded[branch.path]
        return expanded.ends_here

    def _leaves_of(self, expanded: ExpandedBranch) -> Iterator[Leaf]:
        low, high = self._ids
        for branch in expanded.branches(self._prefix):
            words, weights, total = branch.words, branch.weights, branch.total
            if (missing := len(self._prefix) - len(branch.letters)) > 0:
                fits = (words >= low) & (words < high)
                words, weights = words[fits], weights[fits]
                total = float(weights.sum()) + branch.unlisted * _EACH_MORE_LETTER**missing
            worth = branch.probability * self._fit(branch.letters) / branch.total
            yield Leaf(branch, words, weights, worth, worth * total)

    def _surest_part(self, leaf: Leaf) -> float:
        """The mass of its likeliest word, less where the n-gram model alone chose the ending."""
        if not len(leaf.words):
            return 0.0
        best = leaf.weights.argmax()
        is_spelled = len(self._dictionary.spelling(leaf.words.item(best))) == len(
            leaf.branch.letters
        )
        return leaf.worth * leaf.weights.item(best) * (1.0 if is_spelled else _TRUST_IN_ENDING)

    def _worth_expanding(self) -> list[Branch]:
        whole = sum(leaf.probability for leaf in self._leaves) + sum(self.ended.values())
        if not self._prefix:
            whole = max(whole, 0.5)  # Most of the probability may lie beyond the few leaves.
        ranked, least = [], _LEAST_DOUBT_SHARE_OF_LEAF * whole
        for leaf in self._leaves:
            if leaf.probability > least and len(leaf.branch.path) < DEPTH:
                doubt = leaf.probability - self._surest_part(leaf)
                if doubt > least or leaf.probability > _LIKELY_WORD_SHARE * whole:
                    ranked.append((doubt, leaf.branch.path, leaf.branch))
        ranked = nlargest(_MOST_LEAVES_PER_PASS, ranked)
        is_worth_it = sum(doubt for doubt, *_ in ranked) > _LEAST_DOUBT_SHARE_OF_PASS * whole
        return [branch for *_, branch in ranked] if is_worth_it else []
