"""Which of a word's written forms to use: the context's, this text's, or the user's."""

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.ngram.model import Distribution
from swiftype.model.sources.document import Recall


class WrittenForms:
    """After one history, whose nearest token is `previous`."""

    def __init__(
        self, sources: Sources, ngrams: Distribution, recall: Recall, previous: str
    ) -> None:
        self._sources, self._ngrams, self._recall = sources, ngrams, recall
        self._previous = previous
        self._chosen: dict[str, tuple[str, str]] = {}

    def of(self, word: str) -> tuple[str, str]:
        """The likelier written form here, and the other one or the empty string."""
        if word not in self._chosen:
            word_id = self._sources.model.find(word)
            self._chosen[word] = (
                (self._of_unknown(word), "") if word_id is None else self._of_known(word, word_id)
            )
        return self._chosen[word]

    def _of_known(self, word: str, word_id: int) -> tuple[str, str]:
        sources = self._sources
        form, other = sources.forms(word_id)
        if word in sources.always_capital:
            return sources.language.capitalise(word), ""
        if other and self._takes_second_form(word_id, other):
            form, other = other, form
        if form != word:
            return form, other
        # A plain word that this text or this user keeps writing with a capital is a name here.
        if self._recall.has(word):
            own = {each: n for each, n in self._recall.forms(word).items() if each[0] != "^"}
            if len(own) == 1 and word not in own and sum(own.values()) > 1:
                return next(iter(own)), form
        is_for_grammar_to_say = other and sources.noun_capitals
        usual = None if is_for_grammar_to_say else sources.written_by_user(word)
        if usual and usual.is_usual and usual.form != word:
            return usual.form, form
        return form, other

    def _takes_second_form(self, word_id: int, second: str) -> bool:
        # A mark by itself says too little: the same dot ends `Mr.` and `e.g.`.
        takes = self._ngrams.takes_second_form(word_id, 1 if self._previous[0].isalpha() else 2)
        nouns = self._sources.noun_capitals
        if takes is None and nouns and not second.isupper():
            return nouns.is_noun_after(self._previous) == second[0].isupper()
        return bool(takes)

    def _of_unknown(self, word: str) -> str:
        usual = self._sources.written_by_user(word)
        seen = self._recall.forms(word)
        form = min(seen, key=lambda each: (each[0] == "^", -seen[each], each), default="^")
        if usual and (usual.is_usual or form[0] == "^"):
            return usual.form
        if not seen and self._sources.noun_capitals:  # A compound.
            return self._sources.language.capitalise(word)
        return form.lstrip("^") or word
