"""The sections on how much text there is, and on how much of it a model keeps."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from swiftype.explore.figures.corpus_view import BYTES_PER_NGRAM
from swiftype.explore.figures.spectrum import percent, ratio
from swiftype.explore.report.blocks import Block, ColumnChart, Curves, Series, Table
from swiftype.explore.report.formats import DECIMAL, PERCENT, SIZE, TEXT, Column
from swiftype.explore.report.scope import Scope, order_name
from swiftype.model.ngram.store.statistics import Histogram, SourceFigures

_MOST_BINS = 30
_SHOWN_SHARE = 0.99  # The long tail beyond would squeeze the rest into one bin.

Measures = dict[Column, Callable[[SourceFigures], Any]]

_BYTES: Measures = {Column("Size", SIZE): lambda f: f.bytes, Column("Lines"): lambda f: f.lines}
_WORDS: Measures = {
    Column("Words"): lambda f: f.words,
    Column("Unique words"): lambda f: f.unique_words,
}
_SIZES: Measures = {
    Column("Bytes"): lambda f: f.bytes,
    Column("Lines"): lambda f: f.lines,
    Column("Characters"): lambda f: f.characters,
    Column("Sentences"): lambda f: f.sentences,
    **_WORDS,
    Column("Longest line"): lambda f: f.longest_line,
}
MEANS: Measures = {
    Column("Words per line", DECIMAL): lambda f: ratio(f.words, f.lines),
    Column("Sentences per line", DECIMAL): lambda f: ratio(f.sentences, f.lines),
    Column("Words per sentence", DECIMAL): lambda f: ratio(f.words, f.sentences),
    Column("Word frequency", DECIMAL): lambda f: ratio(f.words, f.unique_words),
}
_SAMPLE: Measures = {
    Column("Lines used"): lambda f: f.lines,
    Column("All lines"): lambda f: f.whole_lines,
    Column("Size used", SIZE): lambda f: f.bytes,
    Column("Whole size", SIZE): lambda f: f.whole_bytes,
    Column("Share", PERCENT): lambda f: percent(f.bytes, f.whole_bytes),
}


def by_source(scope: Scope, name: str, title: str, note: str, measures: Measures) -> Table:
    rows = [
        [label, *(measure(scope.statistics.figures(source)) for measure in measures.values())]
        for source, label in scope.each_source
    ]
    return Table(name, title, note, [Column("Source", TEXT), *measures], rows, len(rows) > 1)


def sources_table(scope: Scope) -> Table:
    return by_source(scope, "sources", "Sources", "", _BYTES | _WORDS)


def sizes(scope: Scope) -> list[Block]:
    figures = scope.figures
    note = "Characters leave out line ends. Numbers, links and handles are not words."
    return [
        by_source(scope, "size", "Size", note, _SIZES),
        by_source(scope, "means", "Means", "", MEANS),
        *_sample(scope),
        _histogram("words", "line", figures.words_per_line),
        _histogram("sentences", "line", figures.sentences_per_line),
        _histogram("words", "sentence", figures.words_per_sentence),
    ]


def pruning(scope: Scope) -> list[Block]:
    kept = scope.view.pruning(scope.source)
    orders = range(2, scope.statistics.order + 1)
    columns = [Column("Min. count"), *(Column(order_name(order)) for order in orders)]
    columns += [Column("All n-grams"), Column("Kept", PERCENT), Column("Size", SIZE)]
    everything = sum(kept[0].ngrams)
    rows = [
        [least, *ngrams[1:], sum(ngrams), percent(sum(ngrams), everything), size]
        for least, ngrams, size in kept
    ]
    note = (
        "As a model counts them: with punctuation, hidden words and every single word."
        f" Sizes are estimates, at {BYTES_PER_NGRAM} bytes for each n-gram."
    )
    points = {n: [(least, ngrams[n - 1]) for least, ngrams, _ in kept] for n in orders}
    series = [Series(order_name(n), [(x, y) for x, y in points[n] if y], n - 1) for n in orders]
    return [
        Table("pruning", "Kept at each minimum count", note, columns, rows),
        Curves("pruning-curve", "N-grams kept", "", "minimum count", "n-grams", series, True, True),
        *_sample(scope, "pruning-sample"),
    ]


def _sample(scope: Scope, name: str = "sample") -> list[Block]:
    total = scope.statistics.total
    if total.lines == total.whole_lines:
        return []
    return [by_source(scope, name, "The sample beside the whole", "", _SAMPLE)]


def _histogram(things: str, unit: str, histogram: Histogram) -> ColumnChart:
    total = sum(times for _, times in histogram)
    running = zip(histogram, accumulate(times for _, times in histogram), strict=True)
    last = next((value for (value, _), so_far in running if so_far >= total * _SHOWN_SHARE), 0)
    step = last // _MOST_BINS + 1
    bins: Counter[int] = Counter()
    for value, times in histogram:
        bins[min(value, last) // step] += times
    numbers = range(min(bins, default=0), max(bins, default=-1) + 1)
    return ColumnChart(
        name=f"{things}-per-{unit}",
        title=f"{things.capitalize()} per {unit}",
        note="",
        x_label=things,
        y_label=f"{unit}s",
        bins=[(number * step, bins[number]) for number in numbers],
        step=step,
        is_open=bool(histogram) and histogram[-1][0] // step > last // step,
    )
