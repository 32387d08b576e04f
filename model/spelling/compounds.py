"""Compounds that the model lacks: a known word, perhaps a linking sound, and a second word."""

from collections.abc import Iterator

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.ngram.model import Distribution, probability_of

_SHORTEST_PART = 4
_LEAST_HEAD_FREQUENCY = 1e-7
_LINKED = 0.2  # Most words take no link, and the model does not say which do.
# A fiftieth of all words are unlisted compounds, and the words that make them a fifth.
_JOINING = 0.02 / 0.2**2


def compounds(sources: Sources, typed: str, k: int) -> dict[str, float]:
    """The likeliest that begin with `typed`, which must reach into the second word."""
    model = sources.model
    alone = Distribution([model.store.unigrams])
    found: dict[str, float] = {}

    def is_tail(word: int) -> bool:
        return _is_part(sources, word) and (not sources.noun_capitals or _is_noun(sources, word))

    for cut, head_frequency in _heads(sources, typed):
        for cost, tail in alone.best(*model.starting_with(typed[cut:]), k, is_tail):
            word = typed[:cut] + sources.spelling(tail)
            if model.find(word) is None and sources.allows(word) and word not in sources.forgotten:
                probability = head_frequency * probability_of(cost) * _JOINING
                found[word] = max(found.get(word, 0), probability)
    return found


def is_compound(sources: Sources, word: str) -> bool:
    tails = (sources.model.find(word[cut:]) for cut, _ in _heads(sources, word))
    return any(tail is not None and _is_part(sources, tail) for tail in tails)


def _heads(sources: Sources, typed: str) -> Iterator[tuple[int, float]]:
    """Where a second word may start, and how likely the first then is."""
    model = sources.model
    for end in range(_SHORTEST_PART, len(typed)) if sources.compound_links else ():
        head = model.find(typed[:end])
        if head is None or model.frequency(head) < _LEAST_HEAD_FREQUENCY:
            continue
        for link in sources.compound_links if sources.allows_id(head) else ():
            may_link = not link or _is_noun(sources, head)
            if may_link and typed.startswith(link, end) and end + len(link) < len(typed):
                yield end + len(link), model.frequency(head) * (_LINKED if link else 1)


def _is_part(sources: Sources, word: int) -> bool:
    return len(sources.spelling(word)) >= _SHORTEST_PART and sources.allows_id(word)


def _is_noun(sources: Sources, word: int) -> bool:
    return any(form.istitle() for form in sources.forms(word))
