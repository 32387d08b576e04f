"""Corrections: words that the typed letters do not begin, ranked by context and by the slip."""

from swiftype.model.ranking.combiner import Ranking, Scored, best_first
from swiftype.model.spelling.index import without_marks
from swiftype.model.spelling.speller import MARKS_LEFT_OUT

_SHORTEST = 3
_SHORTEST_UNFINISHED = 5
# With a completion likelier than this, no slip could be a better guess, so none is sought.
_DOUBTFUL = 2e-5
# A correction is only noise below these ratios to the best of each kind.
_TO_COMPLETION, _TO_CORRECTION = 0.02, 0.0005


def corrections(
    mixture: Ranking, typed: str, completions: list[Scored], k: int, is_finished: bool = False
) -> list[Scored]:
    """`typed` is folded. `completions` are what it begins, best first."""
    speller = mixture.sources.speller
    best_completion = completions[0][0] if completions else 0.0
    slips = dict.fromkeys(speller.with_marks(typed) if len(typed) > 1 else (), MARKS_LEFT_OUT)
    if len(typed) >= _SHORTEST and not completions:
        slips = speller.whole_words(typed) | slips
        if len(typed) >= _SHORTEST_UNFINISHED and not is_finished:
            for beginning, chance in speller.beginnings(typed).items():
                for _, word in mixture.best(beginning, 3):
                    slips[word] = max(slips.get(word, 0), chance)
    elif len(typed) >= _SHORTEST and best_completion < _DOUBTFUL:
        slips = speller.close_words(typed) | slips
    habits = mixture.sources.habits
    if habits and len(typed) >= _SHORTEST and not completions:
        slips = speller.among(typed, habits.own_words(typed[0])) | slips
    if "ss" in typed and best_completion < _DOUBTFUL:  # Not every keyboard has ß.
        sharp = mixture.best(typed.replace("ss", "ß"), 2)
        slips |= {word: MARKS_LEFT_OUT for _, word in sharp}
    preferred = mixture.sources.filter.preferred
    if typed in preferred:
        slips[typed] = 1.0
    if not slips:
        return []

    scored = {
        word: mixture.probability(word) * chance
        for word, chance in ((preferred.get(word, word), chance) for word, chance in slips.items())
        if (is_finished or not word.startswith(typed))
        and word != typed
        and mixture.sources.allows(word)
    }
    least = max(best_completion * _TO_COMPLETION, max(scored.values(), default=0) * _TO_CORRECTION)
    # `ещё` for `еще`: so many leave accents out that a corpus says little of which is meant.
    return [
        (probability, word)
        for probability, word in best_first(scored, k)
        if probability >= least or (not word.isascii() and without_marks(word) == typed)
    ]


def merged(
    mixture: Ranking, typed: str, completions: list[Scored], fixes: list[Scored], k: int
) -> list[Scored]:
    """The best k of both. A word that is right as typed keeps all of its completions."""
    if mixture.sources.is_right(typed):
        spare = k - len(completions)
        bare = without_marks(typed)
        marked = [fix for fix in fixes if without_marks(fix[1]) == bare]
        fixes = marked + [fix for fix in fixes if fix not in marked][: max(spare - len(marked), 0)]
    return best_first({word: probability for probability, word in completions + fixes}, k)
