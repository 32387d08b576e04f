"""A model's header: what it holds and how it was made. It is the JSON section `info`."""

import json
from typing import NamedTuple, Self, TypedDict

from swiftype.model.ngram.store.records import pack_json

SECTION = "info"


class BuildSettings(TypedDict, total=False):
    """A model that was converted from probabilities has only `source`. Any other has the rest."""

    source: str  # `arpa` or `wordfreq`.
    smoothing: str
    min_count: int
    weights: list[tuple[str, float]]  # By the name of a source of text.
    vocabulary: str | float | None
    max_size: str | int | None
    sample: str | float | None
    seed: int
    holdout: str | float | None
    spread: bool


class Header(NamedTuple):
    order: int
    language: str
    pretokenized: bool
    checked_words: bool  # A word list chose the words, so none is taken for a misspelling.
    words: int | None  # In the corpus, if the model was counted from one.
    ngrams: list[int]  # By order, as is the next.
    ngrams_seen: list[int]  # Before pruning.
    settings: BuildSettings

    @classmethod
    def converted(cls, source: str, language: str, pretokenized: bool, ngrams: list[int]) -> Self:
        """For a model that is made from probabilities, and so has no counts."""
        settings = BuildSettings(source=source)
        return cls(len(ngrams), language, pretokenized, False, None, ngrams, ngrams, settings)

    @classmethod
    def unpack(cls, raw: bytes) -> Self:
        return cls._make(map(json.loads(raw).get, cls._fields))

    def pack(self) -> bytes:
        return pack_json({key: value for key, value in self._asdict().items() if value is not None})
