"""`essen` or `Essen`, after a word that the model never saw before either of them."""

from functools import lru_cache
from itertools import islice

from swiftype.model.ngram.model import NgramModel

_FOLLOWERS_ASKED = 200
_LEAST_VOTES = 2  # One word may be a slip of the corpus.
_LEAST_LEAD = 2  # The winning form needs this many times the votes of the other.


class NounCapitals:
    """Goes by the other words with two forms: after `dem` they are nouns, after `wir` not."""

    def __init__(self, model: NgramModel) -> None:
        self._model = model
        self.is_noun_after = lru_cache(4096)(self._is_noun_after)

    def _is_noun_after(self, previous: str) -> bool | None:
        """None where those words do not agree."""
        model = self._model
        word = model.find(previous)
        followers = None if word is None else model.store.followers((word,))
        if followers is None:
            return None
        votes = [0, 0]
        ranked = followers.ranked(followers.start, followers.end)
        for _, follower in islice(ranked, _FOLLOWERS_ASKED):
            forms = model.vocabulary.forms(follower)
            if forms[1]:
                takes_second = followers.packed_counts[followers.row_of(follower) or 0] & 1
                votes[forms[takes_second][0].isupper()] += 1
        is_clear = max(votes) >= max(_LEAST_VOTES, _LEAST_LEAD * min(votes))
        return votes[True] > votes[False] if is_clear else None
