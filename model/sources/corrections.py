"""Corrections: words that the typed letters do not begin.

They are ranked as in a noisy channel (Kernighan, Church and Gale 1990): a word's probability in
its context, times the probability that someone who means it types these letters.
"""

from swiftype.model.sources.base import Guesses, Query, Ranking, Scored, Scorer, Source, best_first
from swiftype.model.spelling.index import without_marks
from swiftype.model.spelling.speller import MARKS_LEFT_OUT

# Fewer letters than these are near to too many words, and to too many beginnings of words.
_SHORTEST, _SHORTEST_UNFINISHED = 3, 5
# With a completion likelier than this, no typo could be a better guess, so none is sought.
_LIKELY_COMPLETION = 2e-5
# A correction is only noise below these ratios to the best of each kind.
_LEAST_RATIO_TO_COMPLETION, _LEAST_RATIO_TO_CORRECTION = 0.02, 0.0005


class CorrectionSource(Source):
    name, rescores = "corrections", True

    def scorer(self, query: Query, below: Ranking) -> Scorer | None:
        typed, k = query.typed, query.k
        if not (query.may_guess and len(typed) > 1):
            return None
        completions = [] if query.is_finished else below.best(typed, query.width, query.wants_name)
        surest = next((p for p, word in completions if not below.guessed_by(word)), 0.0)
        if not (errors := _error_probabilities(query, below, surest)):
            return None
        fixes = _worth_offering(query, below, errors, surest)
        if fixes and completions and query.speller.is_right(typed):
            # A word that is right as typed keeps all of its completions.
            marked = [fix for fix in fixes if without_marks(fix[1]) == without_marks(typed)]
            room = max(k - len(completions) - len(marked), 0)
            fixes = marked + [fix for fix in fixes if fix not in marked][:room]
        return Guesses(typed, {word: p for p, word in fixes}) if fixes else None


def _error_probabilities(query: Query, below: Ranking, surest: float) -> dict[str, float]:
    """For each word that may be meant. `surest` is the best completion's probability, or 0."""
    speller, dictionary, typed = query.speller, query.dictionary, query.typed
    errors = dict.fromkeys(speller.with_marks(typed), MARKS_LEFT_OUT)
    if len(typed) >= _SHORTEST and not surest:
        errors = speller.whole_words(typed) | errors
        if len(typed) >= _SHORTEST_UNFINISHED and not query.is_finished:
            for beginning, error in speller.beginnings(typed).items():
                for _, word in below.best(beginning, 3):
                    errors[word] = max(errors.get(word, 0), error)
        if dictionary.user_words:
            errors = speller.among(typed, dictionary.user_words.own_words(typed[0])) | errors
    elif len(typed) >= _SHORTEST and surest < _LIKELY_COMPLETION:
        errors = speller.close_words(typed) | errors
    for letters, letter in dictionary.language.digraphs if surest < _LIKELY_COMPLETION else ():
        if letters in typed:
            best = below.best(typed.replace(letters, letter), 2)
            errors |= {word: MARKS_LEFT_OUT for _, word in best}
    if typed in dictionary.filter.preferred:
        errors[typed] = 1.0
    return errors


def _worth_offering(
    query: Query, below: Ranking, errors: dict[str, float], surest: float
) -> list[Scored]:
    typed, preferred = query.typed, query.dictionary.filter.preferred
    scored = {
        word: below.probability(word) * error
        for word, error in ((preferred.get(word, word), error) for word, error in errors.items())
        if (query.is_finished or not word.startswith(typed))
        and word != typed
        and query.dictionary.allows(word)
    }
    least = max(
        surest * _LEAST_RATIO_TO_COMPLETION,
        max(scored.values(), default=0) * _LEAST_RATIO_TO_CORRECTION,
    )
    # `ещё` for `еще`: so many leave accents out that a corpus says little of which is meant.
    return [
        (probability, word)
        for probability, word in best_first(scored, query.k)
        if probability >= least or (not word.isascii() and without_marks(word) == typed)
    ]
