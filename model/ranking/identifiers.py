"""Identifiers on the bar. They may span several tokens, so they join after the words are ranked."""

from collections.abc import Iterator, Sequence

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.document_cache import DocumentCache
from swiftype.model.suggestion import Attention, Suggestion
from swiftype.model.text.cursor import last_chunk
from swiftype.model.text.identifiers import PrefixIndex
from swiftype.model.text.tokeniser import word_spans

_PROBABILITY = 3e-4  # At most. About that of the 400th commonest English word.
_SHARE = 0.02  # The most that all of one source's identifiers may take.
_CASE_MISMATCH = 0.1
_LEAST_LETTERS = 3  # With fewer, the text's identifiers would be in the way of most words.


class IdentifierCompleter:
    """For the place where `text` ends: the identifiers that the user added, and the document's."""

    def __init__(self, text: str, dictionary: Dictionary, document: DocumentCache | None) -> None:
        self._text, self._dictionary = text, dictionary
        self._indexes: dict[str, PrefixIndex] = {}
        if dictionary.user_words and dictionary.user_words.identifiers.total:
            self._indexes["personal"] = dictionary.user_words.identifiers
        if document and document.identifiers.total:
            self._indexes["document"] = document.identifiers
        self.sources: dict[Suggestion, str] = {}  # Of what `merged` added, as `explain` names them.

    def merged(
        self, words: list[Suggestion], k: int, passed: Sequence[str] | None, attention: Attention
    ) -> list[Suggestion]:
        """They lead where what is typed can only be code. Elsewhere words keep most places."""
        words = self._without_blocked(words)
        start, found = next(self._matches(k), (0, {})) if self._indexes else (0, {})
        if not found:
            return words
        for name in passed or ():
            if name in found:
                found[name] = found[name][0] * attention.overlooks, found[name][1]
        offers = {Suggestion(name, p, start): source for name, (p, source) in found.items()}
        ranked = sorted(offers, key=lambda each: -each.probability)
        self.sources = offers
        typed, folded = self._text[start:], {name.lower() for name in found}
        words = [each for each in words if self._written(start, each).lower() not in folded]
        if self._is_code(start):
            # After `retry_` a word would be glued on.
            return [*ranked, *(words if "_" not in typed else ())][:k]
        completions = sum(each.kind == "word" for each in words)
        for offer in ranked[: max(k // 2, k - completions, 1)]:
            is_ahead = [e.kind == "word" and e.probability >= offer.probability for e in words]
            words.insert([*is_ahead, False].index(False), offer)
        return words[:k]

    def _matches(self, k: int) -> Iterator[tuple[int, dict[str, tuple[float, str]]]]:
        """For each start that has some, the longest first: each name's probability and source."""
        for start in self._starts():
            typed, found = self._text[start:], {}
            for source, index in self._indexes.items():
                is_added = source == "personal"
                if not (is_added or len(typed) >= _LEAST_LETTERS or self._is_code(start)):
                    continue
                for name in index.starting_with(typed, 2 * k):
                    if name != typed and name not in found and self._allows(name, is_added):
                        probability = min(_PROBABILITY, _SHARE * index.counts[name] / index.total)
                        is_match = typed.islower() or name.startswith(typed)
                        found[name] = probability * (1 if is_match else _CASE_MISMATCH), source
            if found:
                yield start, found

    def _starts(self) -> Iterator[int]:
        """Where in the last chunk an identifier may begin. None does in an address or a tag."""
        chunk = last_chunk(self._text)
        if "://" in chunk or "www." in chunk:
            return
        for at, character in enumerate(chunk):
            if at and chunk[at - 1] in "@#/\\":
                return
            follows_word = chunk[:at].rstrip("_'’")[-1:].isalnum()
            may_be_domain = at > 1 and chunk[at - 1] == "." and chunk[at:].isalpha()
            if not (follows_word or may_be_domain) and (
                character.isalnum() or any(map(str.isalpha, chunk[at:]))
            ):
                yield len(self._text) - len(chunk) + at

    def _is_code(self, start: int) -> bool:
        typed = self._text[start:]
        is_word = typed.isalpha() or typed.isdigit()  # A number is more often meant as one.
        return not is_word or self._text[start - 1 : start] == "`"

    def _allows(self, name: str, is_added: bool) -> bool:
        dictionary, fold = self._dictionary, self._dictionary.language.fold
        if is_added:
            return dictionary.allows(fold(name))
        parts = [fold(name), *(fold(name[a:b]) for a, b in word_spans(name))]
        return all(dictionary.allows(part) and not dictionary.is_forgotten(part) for part in parts)

    def _without_blocked(self, words: list[Suggestion]) -> list[Suggestion]:
        """With `e-mail` blocked, `mail` must not finish it."""
        theirs, fold = self._dictionary.user_words, self._dictionary.language.fold
        if not (theirs and theirs.blocked) or last_chunk(self._text).isalpha():
            return words
        starts = list(self._starts())
        return [
            each
            for each in words
            if theirs.blocked.isdisjoint(fold(self._written(start, each)) for start in starts)
        ]

    def _written(self, start: int, word: Suggestion) -> str:
        """The text from `start` on, were the word accepted."""
        return self._text[start : word.start] + word.text
