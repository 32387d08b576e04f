"""Several words at once, where the sources are confident of them."""

from swiftype.model.ranking.combiner import Ranking

MOST_WORDS = 6
_CONSIDERED = 3
_LEAST_STEP = 0.135
_LEAST_WHOLE = 0.075
# A phrase takes a place on the bar, so each word must be expected to save this many keys.
_LEAST_KEYS = 1.0


def continuation(mixture: Ranking, word: str, confidence: float) -> tuple[list[str], float]:
    """The written words that likely follow `word`, and the probability of them all."""
    forms: list[str] = []
    probability = 1.0
    while len(forms) < MOST_WORDS - 1:
        mixture = mixture.then(word)
        likely = [each for each in mixture.best("", _CONSIDERED) if each[0] >= _LEAST_STEP]
        if not likely:
            break
        step, word = max(likely, key=lambda each: each[0] * (len(each[1]) + 1))
        if step * (len(word) + 1) < _LEAST_KEYS or confidence * probability * step < _LEAST_WHOLE:
            break
        probability *= step
        forms.append(mixture.forms(word)[0])
    return forms, probability
