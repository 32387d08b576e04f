"""Corrections: words that the typed letters do not begin, ranked by context and by the slip."""

from swiftype.model.mixture import Mixture, Scored, best_first
from swiftype.model.spelling import MARKS_LEFT_OUT, without_marks

_SHORTEST = 3
_SHORTEST_UNFINISHED = 5
# With a completion likelier than this, no slip could be a better guess, so none is sought.
_DOUBTFUL = 2e-5
_LEAST_RATIO = 0.02  # To the best suggestion. Below it a correction is only noise.


def corrections(
    mixture: Mixture, typed: str, completions: list[Scored], k: int, is_finished: bool = False
) -> list[Scored]:
    """`typed` is folded. `completions` are what it begins, best first."""
    speller = mixture.sources.speller
    best_completion = completions[0][0] if completions else 0.0
    slips: dict[str, float] = {}
    if len(typed) > 1:
        # A word with an apostrophe is meant only once the letters after that are typed.
        slips = {
            word: MARKS_LEFT_OUT
            for word in speller.with_marks(typed, 2 * k)
            if not word.endswith("'s") or len(without_marks(word)) == len(typed)
        }
    if len(typed) >= _SHORTEST and best_completion < _DOUBTFUL:
        slips = speller.whole_words(typed) | slips
        if len(typed) >= _SHORTEST_UNFINISHED and not completions:
            for beginning, chance in speller.beginnings(typed).items():
                for _, word in mixture.best(beginning, 2):
                    slips[word] = max(slips.get(word, 0), chance)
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
    return [found for found in best_first(scored, k) if found[0] >= best_completion * _LEAST_RATIO]


def merged(
    mixture: Mixture, typed: str, completions: list[Scored], fixes: list[Scored], k: int
) -> list[Scored]:
    """The best k of both. A word that is right as typed keeps all of its completions."""
    if mixture.sources.is_right(typed):
        spare = k - len(completions)
        bare = without_marks(typed)
        marked = [fix for fix in fixes if without_marks(fix[1]) == bare]
        fixes = marked + [fix for fix in fixes if fix not in marked][: max(spare - len(marked), 0)]
    return best_first({word: probability for probability, word in completions + fixes}, k)
