"""How closely this typist watches the bar, which decides how far a passed word gives way.

Only keys count, never the clock, so that a burst of keys gives the same text as slow typing.
"""

from swiftype.model.suggestion import ATTENTIVE, Attention

# A new record counts as if the bar had been overlooked for this many words. That prior fades to
# nothing over the first chances, or it would keep a likely word in place long after.
_PRIOR_WORDS, _PRIOR_LASTS = 5, 15
_KEPT = 0.98  # Of the record at each word, so that it follows about the last fifty.
# Whoever ends one accept in ten on a whole word does not look before pressing Tab.
_WHOLE_WORD_FACTOR = 10


class TypistRecord:
    def __init__(self) -> None:
        # For each kind of event: how often it happened, and how often it could have.
        self.rates = {"overlooked": (0.0, 0.0), "accepted whole": (0.0, 0.0)}

    @property
    def attention(self) -> Attention:
        overlooks = self._rate("overlooked", 1.0)
        whole = self._rate("accepted whole", 1 / _WHOLE_WORD_FACTOR) * _WHOLE_WORD_FACTOR
        return Attention(
            max(overlooks, ATTENTIVE.overlooks), min(max(whole, ATTENTIVE.accepts_whole_word), 1.0)
        )

    def note(self, word: str, typed: str, passed: list[str], place: int | None) -> None:
        """A word is finished: from this `place` on the bar, or with None by typing it out."""
        was_passed = word.lower() in map(str.lower, passed)
        if was_passed or place == 0:
            self._add("overlooked", was_passed)
        if place is not None:
            self._add("accepted whole", word == typed)

    def _add(self, name: str, happened: bool) -> None:
        times, chances = self.rates[name]
        self.rates[name] = times * _KEPT + happened, chances * _KEPT + 1

    def _rate(self, name: str, at_first: float) -> float:
        times, chances = self.rates[name]
        prior = _PRIOR_WORDS * max(1 - chances / _PRIOR_LASTS, 0)
        return (times + prior * at_first) / (chances + prior)
