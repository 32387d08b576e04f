"""What the user's habits expect after one history, as a layer over the model."""

from collections.abc import Sequence

from swiftype.model.personal.counts import Habits, Tally

DEPTHS = 3  # A word by itself, after one token, and after two.
# A context is believed by half once it has been seen this often, and once more for each different
# word that followed it.
_DOUBT = 2.0
# By depth, the power to which the trust is raised. The trust suits more of the same text, but
# people change subject: only a very good record counts for nearly all that it says.
_CAUTION = (1.15, 2.0, 1.7)
_SPARE_CANDIDATES = 1  # One of the best may not be offered.


class Expectation:
    """Each depth takes a share of what the longer contexts leave: its weight times the belief."""

    def __init__(
        self, habits: Habits, history: tuple[str, ...], weights: Sequence[float] = ()
    ) -> None:
        weights = weights or [
            trust**power for trust, power in zip(habits.trust, _CAUTION, strict=True)
        ]
        self._habits, self._leaning = habits, habits.leaning
        self._contexts: list[tuple[Tally, float]] = []  # Each with what a unit of weight is worth.
        self._beliefs = [1.0]
        left = 1.0
        if (pairs := habits.followers(history[0], "")).total:
            triples = habits.followers(*history[:2]) if len(history) > 1 else None
            for depth, tally in ((2, triples), (1, pairs)):
                if tally and tally.total > 0:
                    uses = tally.total / habits.worth
                    self._beliefs.insert(1, uses / (uses + _DOUBT + len(tally.weights)))
                    share = left * self._beliefs[1] * weights[depth]
                    self._contexts.insert(0, (tally, share / tally.total))
                    left -= share
        self._word_share = left * weights[0]
        self._model_share = left - self._word_share

    def adjusted(self, word: str, probability: float) -> float:
        factor, term = self._leaning(word)
        total = probability * self._model_share + (probability * factor + term) * self._word_share
        if term:
            for tally, worth in self._contexts:
                total += tally.weights.get(word, 0.0) * worth
        return total

    def candidates(self, prefix: str, k: int) -> set[str]:
        k += _SPARE_CANDIDATES
        found: set[str] = set()
        for tally, _ in self._contexts:
            found.update(tally.best(prefix, k))
        if prefix:
            found.update(self._habits.shelf(prefix[0]).tally.best(prefix, k))
            if self._habits.added:
                found.update(self._habits.added_tally.best(prefix, k))
        return found

    def credit(self, word: str, probability: float) -> list[tuple[float, float]]:
        """By depth: how much of the word it explained, and how much it could have at full weight.

        Summed over words, their ratio is a step of expectation-maximisation for that weight.
        """
        factor, term = self._leaning(word)
        parts = [(probability * factor + term) * self._word_share]
        parts += [tally.weights.get(word, 0.0) * worth for tally, worth in self._contexts]
        reached = probability * self._model_share
        whole = reached + sum(parts)
        found = []
        for part, belief in zip(parts, self._beliefs, strict=True):
            reached += part
            found.append((part / whole, belief * reached / whole))
        return found
