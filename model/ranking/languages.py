"""Which of several languages is being typed, judged by the last few words."""

from collections.abc import Sequence
from functools import lru_cache

from swiftype.model.ngram.model import NgramModel
from swiftype.model.text.tokeniser import word_spans

LOOK_BACK = 120  # Characters.
_SWITCH = 0.01  # The chance that the next word is in another language.
_RAREST = 3e-7  # Below this a word says nothing: every language has stray names and loans.


class LanguageShares:
    def __init__(self, models: Sequence[NgramModel]) -> None:
        self._models = models
        self._likelihoods = lru_cache(1 << 14)(self._likelihoods_of)
        self.after = lru_cache(16)(self._after)

    def likeliest(self, text: str) -> int:
        """The number of the language in which most of a whole text is."""
        votes = [0.0] * len(self._models)
        for start, end in word_spans(text) if len(votes) > 1 else ():
            likelihoods = self._likelihoods(text[start:end])
            votes = [
                v + each / sum(likelihoods) for v, each in zip(votes, likelihoods, strict=True)
            ]
        return votes.index(max(votes))

    def _after(self, before: str) -> list[float]:
        """Each language's chance of being the next word's, by a hidden Markov model."""
        count = len(self._models)
        shares = [1 / count] * count
        for start, end in word_spans(before):
            likelihoods = self._likelihoods(before[start:end])
            joint = [share * each for share, each in zip(shares, likelihoods, strict=True)]
            scale = (1 - _SWITCH * count) / sum(joint)
            shares = [each * scale + _SWITCH for each in joint]
        return shares

    def _likelihoods_of(self, written: str) -> list[float]:
        words = ((model, model.find(model.tokeniser.fold(written))) for model in self._models)
        return [_RAREST + (0 if word is None else model.frequency(word)) for model, word in words]
