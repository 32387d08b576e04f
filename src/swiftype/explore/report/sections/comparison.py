"""The section of the report on settings that were compared."""

from collections.abc import Callable, Sequence
from typing import Any

from swiftype.explore.compare.bootstrap import CONFIDENCE, Interval
from swiftype.explore.compare.results import SAVINGS, Comparison, Result
from swiftype.explore.report.blocks import Mark, Scatter, Section, Table
from swiftype.explore.report.formats import COUNT, SIZE, TEXT, Column, Format

_BASELINE = "most frequent words"
_WINNER = "★"
_NAMES: dict[str, Callable[[Any], str]] = {
    "order": "{}-gram".format,
    "smoothing": str,
    "min_count": "min {}".format,
    "sample": lambda sample: f"{sample}{' lines' * sample.isdecimal()}",
    "left_out": lambda pattern: f"without {pattern}" if pattern else "all sources",
}


def _with_margin(value_format: str, decimals: int) -> Format:
    def write(found: Interval) -> str:
        return f"{found.value:{value_format}.{decimals}f} ±{found.margin:,.{decimals}f}"

    return Format(write)


_SHARE, _WHOLE, _LEAD = _with_margin("", 1), _with_margin(",", 0), _with_margin("+", 2)
_SECONDS, _MILLISECONDS = Format("{:,.1f} s".format), Format("{:.2f} ms".format)


def comparison_section(comparison: Comparison) -> Section:
    results = [*comparison.results, comparison.baseline]
    names = [*setting_names(comparison.results), _BASELINE]
    labels = [
        f"{number} {name}" + f" {_WINNER}" * (result is comparison.winner)
        for number, (name, result) in enumerate(zip(names, results, strict=True), 1)
    ]
    rows = list(zip(labels, results, strict=True))
    blocks = [_accuracy(comparison, rows), _costs(comparison, rows), _chart(comparison, names)]
    return Section("comparison", "Comparison", blocks)


def setting_names(results: Sequence[Result]) -> list[str]:
    """Each by what sets it apart from the others."""
    settings = [result.setting._asdict() for result in results]
    varied = [name for name in _NAMES if len({each[name] for each in settings}) > 1] or ["order"]
    return [", ".join(_NAMES[name](each[name]) for name in varied) for each in settings]


def describe_split(comparison: Comparison) -> str:
    split = f"{comparison.folds} folds" if comparison.folds else "80/10/10 split"
    scored = f"{comparison.words:,} test words in {comparison.lines:,} lines"
    return f"{split} · seed {comparison.seed} · {scored}"


def _accuracy(comparison: Comparison, rows: Sequence[tuple[str, Result]]) -> Table:
    columns = [
        Column("Setting", TEXT),
        *(Column(f"{name} %", _SHARE) for name in ("Savings", "Top-1", "Top-3", "Top-5")),
        Column("Perplexity", _WHOLE),
        Column("Unknown %", _SHARE),
        Column(f"Savings less {_WINNER}'s", _LEAD),
    ]
    cells = [
        [label, *result.scores.values(), None if result is comparison.winner else result.lead]
        for label, result in rows
    ]
    chosen_on = "over all folds" if comparison.folds else "on the dev lines"
    note = (
        f"{_WINNER} saved the most keys {chosen_on}. ± is half of a {CONFIDENCE}% confidence"
        " interval. The last column compares line by line, so it is the one that says whether a"
        " difference is real."
    )
    if any(result.scores["perplexity"] is None for _, result in rows):
        note += " Stupid back-off gives no probabilities, and so no perplexity."
    if len({result.training_words for _, result in rows}) > 1:
        note += " Perplexities compare only between models of the same text."
    return Table("comparison-accuracy", "Accuracy on the test lines", note, columns, cells)


def _costs(comparison: Comparison, rows: Sequence[tuple[str, Result]]) -> Table:
    fields = {
        "training_words": Column("Words read", COUNT),
        "ngrams": Column("N-grams", COUNT),
        "size": Column("Size", SIZE),
        "build_seconds": Column("Build", _SECONDS),
        "ms_median": Column("Key, median", _MILLISECONDS),
        "ms_p99": Column("Key, p99", _MILLISECONDS),
    }
    cells = [[label, *(getattr(result, name) for name in fields)] for label, result in rows]
    note = "Settings of the same text share one count, and each build time includes all of it."
    note += " Sizes and times are means over the folds." * bool(comparison.folds)
    columns = [Column("Setting", TEXT), *fields.values()]
    return Table("comparison-costs", "Size and speed", note, columns, cells)


def _chart(comparison: Comparison, names: Sequence[str]) -> Scatter:
    def mark(name: str, result: Result, colour: int | None) -> Mark:
        savings, lead = result.scores[SAVINGS], result.lead
        assert savings
        low, high = (savings.value + end - lead.value for end in (lead.low, lead.high))
        return Mark(name, result.size, savings.value, low, high, colour)

    pairs = zip(names, comparison.results, strict=False)
    marks = [mark(name, result, int(result is comparison.winner)) for name, result in pairs]
    marks.append(mark(_BASELINE, comparison.baseline, None))
    title, labels = "Accuracy against size", ("model size in bytes", "keystroke savings %")
    note = f"A stroke is the {CONFIDENCE}% interval of the difference from {_WINNER}."
    return Scatter("comparison", title, note, *labels, marks)
