"""The characters after which a client asks for completions. Neovim asks after no others."""

from collections.abc import Iterator
from contextlib import suppress

from swiftype.model.errors import ModelError
from swiftype.model.ngram.store.vocabulary import Vocabulary
from swiftype.model.predictor import Predictor

# For the words of a document, which need not be in the model's script. Unicode's every letter
# would be too many for clients that go through the list at each key.
_LATIN_GREEK_AND_CYRILLIC = range(0x530)
IDENTIFIER_MARKS = frozenset("_.-/0123456789")


def trigger_characters(predictor: Predictor) -> list[str]:
    """A space, which asks for the next word, letters, and what identifiers hold."""
    characters = set(map(chr, _LATIN_GREEK_AND_CYRILLIC))
    with suppress(ModelError):  # Damage is told when it spoils a suggestion.
        for dictionary in predictor.dictionaries:
            for initial in _initials(dictionary.model.store.vocabulary):
                characters.update(initial, initial.upper())
    return [" ", *sorted(IDENTIFIER_MARKS), *sorted(filter(str.isalpha, characters))]


def _initials(vocabulary: Vocabulary) -> Iterator[str]:
    word = 0
    while word < len(vocabulary):
        initial = vocabulary.spelling(word)[:1]
        yield initial
        word = max(vocabulary.starting_with(initial)[1] if initial else 0, word + 1)
