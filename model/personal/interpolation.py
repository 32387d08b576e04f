"""The user's counts after one history, interpolated with the model (Jelinek and Mercer 1980)."""

from collections.abc import Sequence

from swiftype.model.personal.counts import PersonalCounts, WeightedWords

DEPTHS = 3  # A word by itself, after one token, and after two.
_SPARE_CANDIDATES = 1  # One of the best may not be offered.


class Interpolation:
    """Each depth takes a share of what longer contexts leave: its weight times a confidence."""

    def __init__(
        self, counts: PersonalCounts, history: tuple[str, ...], weights: Sequence[float] = ()
    ) -> None:
        weights = weights or [
            weight**power
            for weight, power in zip(
                counts.fitted_weights, counts.weights.weight_powers, strict=True
            )
        ]
        self._counts, self._unigram_scaling = counts, counts.unigram_scaling
        # Each with what a unit of weight is worth.
        self._contexts: list[tuple[WeightedWords, float]] = []
        self._confidences = [1.0]
        left = 1.0
        if (pairs := counts.followers(history[0], "")).total:
            triples = counts.followers(*history[:2]) if len(history) > 1 else None
            for depth, weighted in ((2, triples), (1, pairs)):
                if weighted and weighted.total > 0:
                    uses = weighted.total / counts.use_weight
                    doubt = counts.weights.context_prior + len(weighted.weights)
                    self._confidences.insert(1, uses / (uses + doubt))
                    share = left * self._confidences[1] * weights[depth]
                    self._contexts.insert(0, (weighted, share / weighted.total))
                    left -= share
        self._word_share = left * weights[0]
        self._model_share = left - self._word_share

    def adjusted(self, word: str, probability: float) -> float:
        factor, term = self._unigram_scaling(word)
        total = probability * self._model_share + (probability * factor + term) * self._word_share
        if term:
            for weighted, worth in self._contexts:
                total += weighted.weights.get(word, 0.0) * worth
        return total

    def candidates(self, prefix: str, k: int) -> set[str]:
        k += _SPARE_CANDIDATES
        found: set[str] = set()
        for weighted, _ in self._contexts:
            found.update(weighted.best(prefix, k))
        if prefix:
            found.update(self._counts.with_initial(prefix[0]).weighted.best(prefix, k))
            if self._counts.added:
                found.update(self._counts.added_words.best(prefix, k))
        return found

    def credit(self, word: str, probability: float) -> list[tuple[float, float]]:
        """By depth: how much of the word it explained, and how much it could have at full weight.

        Summed over words, their ratio is a step of expectation-maximisation for that weight.
        """
        factor, term = self._unigram_scaling(word)
        parts = [(probability * factor + term) * self._word_share]
        parts += [weighted.weights.get(word, 0.0) * worth for weighted, worth in self._contexts]
        reached = probability * self._model_share
        whole = reached + sum(parts)
        found = []
        for part, confidence in zip(parts, self._confidences, strict=True):
            reached += part
            found.append((part / whole, confidence * reached / whole))
        return found
