"""Why a word is suggested: the contexts that matched, their counts, and what each order adds."""

from collections.abc import Iterable
from typing import NamedTuple

from swiftype.explore.queries.lookup import Phrase, stored_count
from swiftype.model.ngram.model import Distribution, NgramModel, probability_of
from swiftype.model.suggestion import Suggestion
from swiftype.model.text.cursor import read_cursor


class Evidence(NamedTuple):
    """What one order says. A count is None where the model lists no such n-gram."""

    order: int
    context: Phrase
    context_count: int | None
    ngram_count: int | None
    contribution: float


class Explanation(NamedTuple):
    """The contributions and `adjustment` add up to the suggestion's probability."""

    suggestion: Suggestion
    word: str  # Folded. Of a phrase, the first.
    typed: str
    evidence: list[Evidence]  # The longest context first.
    adjustment: float  # By the text being written, a correction's cost, or a phrase's other words.
    by_classes: float  # The part of the adjustment that word classes make.


def explain(model: NgramModel, text: str, suggestions: Iterable[Suggestion]) -> list[Explanation]:
    cursor = read_cursor(text, model.tokeniser, max(model.store.order - 1, 2))
    classes = model.classes.after(cursor.place.history) if model.classes and cursor else None
    history = cursor.place.history[: model.store.order - 1] if cursor else ()
    found = []
    for suggestion in suggestions:
        word = model.tokeniser.fold(next(iter(suggestion.text.split()), ""))
        evidence = _evidence(model, history, word)
        stored = sum(each.contribution for each in evidence)
        mixed = classes.adjusted(word, stored) if classes else stored
        changes = suggestion.probability - stored, mixed - stored
        found.append(Explanation(suggestion, word, text[suggestion.start :], evidence, *changes))
    return found


def _evidence(model: NgramModel, history: Phrase, word: str) -> list[Evidence]:
    """An order's contribution is what its context adds to the shorter ones' backed-off figure."""
    levels = model.after(history).levels
    word_id = model.find(word)
    found = []
    shorter = 0.0
    for order, (_, backoff) in enumerate(reversed(levels), 1):
        so_far = Distribution([followers for followers, _ in levels[: -order - 1 : -1]])
        reached = 0.0 if word_id is None else probability_of(backoff + so_far.cost(word_id))
        context = history[: order - 1][::-1]
        counts = stored_count(model, context), stored_count(model, (*context, word))
        found.append(Evidence(order, context, *counts, reached - shorter))
        shorter = reached
    for order in range(len(levels) + 1, len(history) + 2):
        context = history[: order - 1][::-1]
        found.append(Evidence(order, context, stored_count(model, context), None, 0.0))
    return found[::-1]
