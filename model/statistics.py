"""The figures of a corpus, as plain data. They are counted before pruning and weighting."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from typing import Self

from swiftype.model.store import records
from swiftype.model.store.reader import Store

Histogram = list[list[int]]  # [value, how often], in rising order of value.
TopLists = list[list[tuple[str, int]]]  # By order less one: (n-gram, count), commonest first.


@dataclass
class SourceFigures:
    name: str
    files: int
    bytes: int
    whole_bytes: int  # These two are from before sampling and holding out.
    whole_lines: int
    lines: int
    characters: int  # Without line ends.
    longest_line: int
    sentences: int
    words: int
    unique_words: int
    words_per_line: Histogram
    sentences_per_line: Histogram
    words_per_sentence: Histogram
    frequencies: list[Histogram]  # By order less one: how many n-grams of words have each count.


@dataclass
class Statistics:
    sources: list[SourceFigures]
    total: SourceFigures
    top: Callable[[int | None], TopLists]  # Of the source with this index, or of all.

    @classmethod
    def of(cls, store: Store) -> Self | None:
        """None for a model that was not counted from text."""
        raw = store.section(records.STATISTICS)
        if raw is None:
            return None

        @cache
        def top(source: int | None) -> TopLists:
            lists = json.loads(store.section(records.top_section(source)) or b"null")
            if lists is None:  # A lone source's lists are the whole's.
                return top(None)
            return [list(zip(*columns, strict=True)) for columns in lists]

        *sources, total = (SourceFigures(**figures) for figures in json.loads(raw))
        return cls(sources, total, top)

    def sections(self, top_length: int) -> Iterator[tuple[str, bytes]]:
        figures = [asdict(each) for each in (*self.sources, self.total)]
        yield records.STATISTICS, records.pack_json(figures)
        for source in [None, *(range(len(self.sources)) if len(self.sources) > 1 else ())]:
            columns = [list(zip(*rows[:top_length], strict=True)) for rows in self.top(source)]
            yield records.top_section(source), records.pack_json(columns)


def entries_needed(frequencies: Histogram, share: float) -> int:
    """How many of the commonest n-grams it takes to cover this share of all occurrences."""
    missing = share * sum(count * times for count, times in frequencies) - 1e-6
    entries = 0
    for count, times in reversed(frequencies):
        if count * times >= missing:
            return entries - int(-missing // count)
        missing -= count * times
        entries += times
    return entries
