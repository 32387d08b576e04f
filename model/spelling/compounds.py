"""Compounds that the model lacks: a known word, perhaps a linking sound, and a second word."""

from collections.abc import Iterator

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.ngram.model import Distribution, probability_of

_SHORTEST_PART = 4
_LEAST_HEAD_FREQUENCY = 1e-7
_LINKED = 0.2  # Most words take no link, and the model does not say which do.
# A fiftieth of all words are unlisted compounds, and the words that make them a fifth.
_COMPOUND_PRIOR = 0.02 / 0.2**2


def compounds(dictionary: Dictionary, typed: str, k: int) -> dict[str, float]:
    """The likeliest that begin with `typed`, which must reach into the second word."""
    model = dictionary.model
    alone = Distribution([model.store.unigrams])
    found: dict[str, float] = {}

    def is_tail(word: int) -> bool:
        return _is_part(dictionary, word) and (
            not dictionary.noun_capitals or _is_noun(dictionary, word)
        )

    for cut, head_frequency in _heads(dictionary, typed):
        for cost, tail in alone.best(*model.starting_with(typed[cut:]), k, is_tail):
            word = typed[:cut] + dictionary.spelling(tail)
            if (
                model.find(word) is None
                and dictionary.allows(word)
                and word not in dictionary.forgotten
            ):
                probability = head_frequency * probability_of(cost) * _COMPOUND_PRIOR
                found[word] = max(found.get(word, 0), probability)
    return found


def is_compound(dictionary: Dictionary, word: str) -> bool:
    tails = (dictionary.model.find(word[cut:]) for cut, _ in _heads(dictionary, word))
    return any(tail is not None and _is_part(dictionary, tail) for tail in tails)


def _heads(dictionary: Dictionary, typed: str) -> Iterator[tuple[int, float]]:
    """Where a second word may start, and how likely the first then is."""
    model = dictionary.model
    for end in range(_SHORTEST_PART, len(typed)) if dictionary.compound_links else ():
        head = model.find(typed[:end])
        if head is None or model.frequency(head) < _LEAST_HEAD_FREQUENCY:
            continue
        for link in dictionary.compound_links if dictionary.allows_id(head) else ():
            may_link = not link or _is_noun(dictionary, head)
            if may_link and typed.startswith(link, end) and end + len(link) < len(typed):
                yield end + len(link), model.frequency(head) * (_LINKED if link else 1)


def _is_part(dictionary: Dictionary, word: int) -> bool:
    return len(dictionary.spelling(word)) >= _SHORTEST_PART and dictionary.allows_id(word)


def _is_noun(dictionary: Dictionary, word: int) -> bool:
    return any(form.istitle() for form in dictionary.forms(word))
