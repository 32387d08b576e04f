"""Snowball's stemmers, which cover some thirty languages."""

from collections.abc import Callable

StemWords = Callable[[list[str]], list[str]]


def stemmer_for(language: str) -> StemWords | None:
    import Stemmer

    try:
        stem_words: StemWords = Stemmer.Stemmer(language, 0).stemWords  # Words seldom recur.
    except KeyError:
        return None
    return stem_words
