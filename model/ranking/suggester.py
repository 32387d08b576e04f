"""One language's answer at the cursor: completions, corrections and a phrase, as written."""

from collections.abc import Mapping, Sequence

from swiftype.model.ranking.combiner import Ranking, Scored, best_first
from swiftype.model.ranking.phrases import continuation
from swiftype.model.sources.corrections import corrections, merged
from swiftype.model.spelling.compounds import compounds
from swiftype.model.suggestion import Kind, Suggestion
from swiftype.model.text import casing
from swiftype.model.text.cursor import Cursor, read_cursor
from swiftype.model.text.tokeniser import Tokeniser


class Suggesting:
    def __init__(self, mixture: Ranking, text: str, cursor: Cursor) -> None:
        self.sources = mixture.sources
        self._mixture, self._text, self._cursor = mixture, text, cursor
        self._tokeniser = mixture.sources.model.tokeniser
        self._typed = self._tokeniser.fold(cursor.typed)
        self._folded: dict[str, str] = {}

    def words(self, k: int, may_guess: bool = True) -> list[Suggestion]:
        """Corrections and unlisted compounds are guesses."""
        mixture, typed, sources = self._mixture, self._typed, self.sources
        is_natural = not self._tokeniser.is_verbatim
        best = completions = mixture.best(typed, k, is_natural and self._cursor.wants_name)
        if is_natural and may_guess:
            fixes = corrections(mixture, typed, completions, k)
            if sources.compound_links and len(completions) < k:
                known = {word: probability for probability, word in completions}
                guesses = compounds(sources, typed, k - len(known))
                spare = best_first({w: guesses[w] for w in guesses.keys() - known}, k - len(known))
                best = completions = sorted(completions + spare, key=lambda each: -each[0])
            if fixes:
                best = merged(mixture, typed, completions, fixes, k)
        completed = set(completions)
        return [self._written(each, "word" if each in completed else "correction") for each in best]

    def corrections(self, k: int) -> list[Suggestion]:
        if not self._typed:
            return []
        fixes = corrections(self._mixture, self._typed, [], k, is_finished=True)
        return [self._written(fix, "correction") for fix in fixes]

    def phrase(self, found: Sequence[Suggestion]) -> Suggestion | None:
        """One that starts with the first of `found`, if that word is this language's."""
        first, cursor = found[0], self._cursor
        if first.text not in self._folded:
            return None
        # Letters that are typed already leave only the words that they begin to compete with.
        rivals = sum(each.probability for each in found) if cursor.typed else 1.0
        confidence = first.probability / rivals
        words, probability = continuation(self._mixture, self._folded[first.text], confidence)
        if not words:
            return None
        rest = casing.with_own_apostrophe(" ".join(words), self._text)
        if first.text.isupper() and (cursor.place.follows_shouting or len(cursor.typed) > 1):
            rest = self._tokeniser.language.upper(rest) if cursor.typed.isupper() else rest
        return Suggestion(
            f"{first.text} {rest}", first.probability * probability, first.start, "phrase"
        )

    def _written(self, scored: Scored, kind: Kind) -> Suggestion:
        probability, word = scored
        written = word
        if not self._tokeniser.is_verbatim:
            forms = self._mixture.forms(word)
            written = casing.cased(*forms, self._cursor, self._tokeniser.language)
            written = casing.with_own_apostrophe(written, self._text)
        self._folded[written] = word
        return Suggestion(written, probability, self._cursor.start, kind)


def blended(
    languages: Sequence[Suggesting], shares: Sequence[float], answers: Sequence[list[Suggestion]]
) -> list[Suggestion]:
    """Several languages' answers as one. A word is written as the language likeliest for it has it.

    Whatever the language being typed would not offer stays out, harmless as it is in another.
    """
    leader = languages[shares.index(max(shares))].sources
    parts: dict[str, list[Suggestion]] = {}
    for share, answer in zip(shares, answers, strict=True):
        for each in answer:
            weighted = each._replace(probability=each.probability * share)
            parts.setdefault(leader.language.fold(each.text), []).append(weighted)
    found = [
        max(same, key=lambda each: each.probability)._replace(
            probability=sum(each.probability for each in same)
        )
        for word, same in parts.items()
        if leader.allows(word)
    ]
    return sorted(found, key=lambda each: (-each.probability, each.text))


def expansion(
    text: str, abbreviations: Mapping[str, str], tokeniser: Tokeniser
) -> list[Suggestion]:
    """An abbreviation may be a word or, like `;addr`, all that stands after the last space."""
    chunk = "" if not text or text[-1].isspace() else text[-200:].rsplit(None, 1)[-1]
    cursor = read_cursor(chunk, tokeniser, 1)
    for short in (chunk, cursor.typed if cursor else ""):
        found = abbreviations.get(short)
        if found is None and (found := abbreviations.get(short.lower())):
            found = tokeniser.language.capitalise(found)
        if found:
            return [Suggestion(found, 1.0, len(text) - len(short), "phrase")]
    return []
