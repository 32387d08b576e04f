"""Why a word is suggested, as `explain` and the panel show it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from swiftype.explore.queries.evidence import Evidence, ExplainedWord
from swiftype.explore.report.terminal import paint
from swiftype.explore.report.terminal.bars import bar
from swiftype.explore.report.terminal.paint import BOLD, PLAIN, Palette

_LEGEND = (
    "Seen: how often the word followed that context, of all the times it was there."
    " Total: its probability after each source."
    " – means pruned, never seen or not counted. <s> is the start of a sentence."
)
_NOTICEABLE = 5e-5
_ROUNDING = 5e-4
_WIDEST_BAR = 40
_OTHER_COLUMNS = 29  # The order, the amount, the total and the gaps.


class _Row(NamedTuple):
    order: str
    text: str
    seen: str
    amount: str
    share: float = 0
    colour: int | None = None
    style: Style = PLAIN
    total: str = ""


_HEADER = _Row("Order", "N-gram", "Seen", "Adds", total="Total")


def _percentage(probability: float) -> str:
    return "<0.01%" if 0 < probability < _NOTICEABLE else f"{probability:.2%}"


def explanation_lines(found: Sequence[ExplainedWord], width: int, palette: Palette) -> list[Text]:
    """A table for each suggestion, all with the same columns and the same scale."""
    tables = [list(_rows(each)) for each in found]
    rows = [_HEADER, *(row for table in tables for row in table)]
    seen_width = max(len(row.seen) for row in rows)
    room = width - seen_width - _OTHER_COLUMNS
    text_width = max(min(max(cell_len(row.text) for row in rows), room - 4), 6)
    bar_width = min(room - text_width, _WIDEST_BAR)
    greatest = max(row.share for row in rows) or 1

    def drawn(row: _Row, word: str) -> Text:
        text = Text.assemble((paint.fitted(row.text, text_width), row.style))
        if row.colour is not None:
            text.stylize(BOLD, len(row.text) - len(word))
        return Text.assemble(
            (f"{row.order:<8}", palette.faint),
            text,
            (f"  {row.seen:>{seen_width}}", palette.faint),
            (f"{row.amount:>9}{row.total:>8}  ", row.style),
            (bar(max(row.share, 0) / greatest, bar_width), palette.colour(row.colour)),
        )

    lines = []
    for each, table in zip(found, tables, strict=True):
        title = f"{each.explanation.text}  {_percentage(each.explanation.probability)}"
        if each.explanation.kind == "correction":
            title += f"  in place of “{each.typed}”"
        lines += [
            paint.heading(title, width, palette),
            drawn(_HEADER._replace(style=palette.faint), ""),
        ]
        lines += [*(drawn(row, each.word) for row in table), Text()]
    return lines + paint.wrapped(_LEGEND, width, palette.faint)


def _rows(found: ExplainedWord) -> Iterator[_Row]:
    for each in found.evidence:
        phrase = " ".join((*each.context, found.word))
        # Rounding can leave it a hair below zero. Without interpolation it can be well below.
        adds = each.contribution if each.contribution < -_ROUNDING else max(each.contribution, 0)
        amount = "–" if each.ngram_count is None and abs(adds) < _NOTICEABLE else _percentage(adds)
        yield _Row(
            f"{each.order}-gram",
            phrase,
            _seen(each),
            amount,
            adds,
            each.order - 1,
            paint.link(phrase),
        )
    before = None
    for source, after in found.explanation.steps.items():
        change = 0.0 if before is None else after - before
        amount = f"{change:+.2%}" if abs(change) >= _NOTICEABLE else ""
        yield _Row("", source, "", amount, change, total=_percentage(after))
        before = after


def _seen(evidence: Evidence) -> str:
    counts = [evidence.ngram_count, evidence.context_count][: 1 + bool(evidence.context)]
    return " of ".join("–" if count is None else f"{count:,}" for count in counts)
