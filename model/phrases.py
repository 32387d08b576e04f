"""Several words at once, where the sources are confident of them."""

from swiftype.model.mixture import Mixture

MOST_WORDS = 5
_LEAST_STEP = 0.2
_LEAST_LEAD = 1.5  # Over the runner-up.
_LEAST_WHOLE = 0.1


def continuation(mixture: Mixture, word: str, confidence: float) -> tuple[list[str], float]:
    """The written words that likely follow `word`, and the probability of them all."""
    forms: list[str] = []
    probability = 1.0
    while len(forms) < MOST_WORDS - 1:
        mixture = mixture.then(word)
        best = mixture.best("", 2)
        if not best or best[0][0] < _LEAST_STEP:
            break
        step, word = best[0]
        is_close = len(best) > 1 and step < best[1][0] * _LEAST_LEAD
        if is_close or confidence * probability * step < _LEAST_WHOLE:
            break
        probability *= step
        forms.append(mixture.forms(word)[0])
    return forms, probability
