"""A tally's figures, spelled out for each source and for the whole."""

from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swiftype.build import sizes
from swiftype.build.ngram_figures import Figures
from swiftype.build.tally import Tally
from swiftype.model.statistics import Histogram, SourceFigures, Statistics, TopLists


def gather_statistics(tally: Tally) -> Statistics:
    sources = [_figures(tally, source) for source in range(tally.plan.sources)]
    return Statistics(sources, _figures(tally, None), cache(partial(_top, tally)))


def _by_order(tally: Tally) -> list[Figures]:
    return [tally.word_figures, *(census.figures for census in tally.censuses)]


def _group(tally: Tally, source: int | None) -> int:
    return tally.plan.sources if source is None else source


def _figures(tally: Tally, source: int | None) -> SourceFigures:
    corpus, tags = tally.text.corpus, tally.text.tags
    documents = [
        number
        for number, tag in enumerate(tags.of_document)
        if corpus.names[number] is not None and source in (None, tags.sources[tag])
    ]
    found = {name: histograms.pairs(source) for name, histograms in tally.text.sizes.items()}
    line_lengths = found[sizes.CHARACTERS_PER_LINE]
    frequencies = [
        _with_singletons(figures.frequencies.pairs(_group(tally, source)), tally, order, source)
        for order, figures in enumerate(_by_order(tally), 1)
    ]
    return SourceFigures(
        name="total" if source is None else tags.source_names[source],
        files=len(documents),
        bytes=sum(corpus.bytes_read[number] for number in documents),
        whole_bytes=sum(corpus.whole_bytes[number] for number in documents),
        whole_lines=sum(corpus.whole_lines[number] for number in documents),
        lines=_entries(line_lengths),
        characters=_sum(line_lengths),
        longest_line=line_lengths[-1][0] if line_lengths else 0,
        sentences=_entries(found[sizes.WORDS_PER_SENTENCE]),
        words=_sum(frequencies[0]),
        unique_words=_entries(frequencies[0]),
        words_per_line=found[sizes.WORDS_PER_LINE],
        sentences_per_line=found[sizes.SENTENCES_PER_LINE],
        words_per_sentence=found[sizes.WORDS_PER_SENTENCE],
        frequencies=frequencies,
    )


def _with_singletons(listed: Histogram, tally: Tally, order: int, source: int | None) -> Histogram:
    """Every occurrence that no listed n-gram accounts for is a singleton."""
    singletons = tally.spans.word_runs.windows(order, source) - _sum(listed)
    return [[1, singletons], *listed] if singletons else listed


def _top(tally: Tally, source: int | None) -> TopLists:
    spellings = tally.text.lexicon.spellings
    lists = []
    for figures in _by_order(tally):
        rows = np.flatnonzero(figures.top_groups == _group(tally, source))
        rows = rows[np.lexsort((*figures.top_words[rows].T[::-1], -figures.top_counts[rows]))]
        columns = (spellings.take(column) for column in figures.top_words[rows].T)
        texts = pc.binary_join_element_wise(*columns, pa.scalar(" ", spellings.type))
        lists.append(list(zip(texts.to_pylist(), figures.top_counts[rows].tolist(), strict=True)))
    return lists


def _entries(histogram: Histogram) -> int:
    return sum(times for _, times in histogram)


def _sum(histogram: Histogram) -> int:
    return sum(value * times for value, times in histogram)
