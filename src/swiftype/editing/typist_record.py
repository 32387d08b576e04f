"""How closely this typist watches the bar, which decides how far a passed word gives way.

Only keys count, never the clock, so that a burst of keys gives the same text as slow typing.
"""

from operator import truediv

from swiftype.model.suggestion import ATTENTIVE, Attention

_PRIOR_WORDS = 5  # The record starts as if the bar had been overlooked for this many words.
_KEPT = 0.98  # Of the record at each word, so that it follows about the last fifty.
# Whoever ends one accept in ten on a whole word does not look before pressing Tab.
_WHOLE_WORD_FACTOR = 10


class TypistRecord:
    def __init__(self) -> None:
        # For each kind of event: how often it happened, and how often it could have.
        self.rates: dict[str, tuple[float, float]] = {
            "overlooked": (_PRIOR_WORDS, _PRIOR_WORDS),
            "accepted whole": (_PRIOR_WORDS / _WHOLE_WORD_FACTOR, _PRIOR_WORDS),
        }

    @property
    def attention(self) -> Attention:
        overlooks, whole = (truediv(*self.rates[name]) for name in ("overlooked", "accepted whole"))
        return Attention(
            max(overlooks, ATTENTIVE.overlooks),
            min(max(whole * _WHOLE_WORD_FACTOR, ATTENTIVE.accepts_whole_word), 1.0),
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
