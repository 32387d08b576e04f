"""Which n-gram models a network is used with. This imports no runtime."""

from collections.abc import Sequence

from swiftype.model.dictionary.dictionary import Dictionary


def helps(languages: Sequence[str], dictionary: Dictionary) -> bool:
    """Outside the languages that it was made for, a small network makes suggestions worse."""
    return dictionary.language.code in languages and not dictionary.model.tokeniser.is_verbatim
