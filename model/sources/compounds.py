"""Compounds that the model lacks, for the places on the bar that known words leave free."""

from swiftype.model.sources.base import Guesses, Query, Ranking, Scorer, Source, best_first
from swiftype.model.spelling.compounds import compounds


class CompoundSource(Source):
    name, rescores = "compounds", True

    def scorer(self, query: Query, below: Ranking) -> Scorer | None:
        if not (query.dictionary.compound_links and query.may_guess) or query.is_finished:
            return None
        listed = {word for _, word in below.best(query.typed, query.width, query.wants_name)}
        if (room := query.k - len(listed)) <= 0:
            return None
        found = compounds(query.dictionary, query.typed, room)
        best = best_first({word: found[word] for word in found.keys() - listed}, room)
        return Guesses(query.typed, {word: probability for probability, word in best})
