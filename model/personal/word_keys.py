"""A word that the user names, checked and folded for the store."""

from swiftype.model.errors import OptionError
from swiftype.model.text.language import DEFAULT_LANGUAGE, get_language, plain_form
from swiftype.model.text.tokeniser import MAX_WORD_LENGTH, word_spans


def key_of(word: str) -> str:
    """Added and blocked words hold in every language, so they are folded by no one's rules."""
    return get_language(DEFAULT_LANGUAGE).fold(storable(word))


def storable(text: str) -> str:
    """A command's argument may hold bytes that are not UTF-8."""
    return text.strip().encode(errors="replace").decode()


def words_in(name: str) -> list[str]:
    """The words that the predictor sees in `Smith-Jones` or `Ann Lee`."""
    text = plain_form(storable(name))
    return [text[start:end] for start, end in word_spans(text)]


def checked_word(text: str) -> str:
    word = plain_form(text.strip())
    if word_spans(word) != [(0, len(word))] or len(word) > MAX_WORD_LENGTH:
        raise OptionError(
            f"'{text[:80]}' is not a word: up to {MAX_WORD_LENGTH} letters, with inner apostrophes"
        )
    return word
