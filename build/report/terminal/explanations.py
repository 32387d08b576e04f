"""Why a word is suggested, as `explain` and the panel show it."""

from rich.cells import cell_len
from rich.text import Text

from swiftype.build.report.terminal.bars import bar
from swiftype.build.report.terminal.paint import BOLD, Palette, fitted, link, wrapped
from swiftype.model.figures.explaining import Evidence, Explanation

LEGEND = (
    "Seen: how often the word followed that context, of all the times it was there."
    " – means pruned or never seen. <s> is the start of a sentence."
)
_NOTICEABLE = 5e-5
_ADJUSTED_BY = {
    "word": "your own text",
    "correction": "as a correction",
    "phrase": "as a phrase",
}
_WIDEST_BAR = 40


def chance(probability: float) -> str:
    return "<0.01%" if 0 < probability < _NOTICEABLE else f"{probability:.2%}"


def explanation_lines(found: Explanation, width: int, palette: Palette) -> list[Text]:
    phrases = [" ".join((*each.context, found.word)) for each in found.evidence]
    seen = list(map(_seen, found.evidence))
    seen_width = max(map(len, seen))
    label = _ADJUSTED_BY.get(found.suggestion.kind, "other sources")
    room = width - seen_width - 21
    text_width = max(min(max(map(cell_len, [*phrases, label])), room - 4), 6)
    bar_width = min(room - text_width, _WIDEST_BAR)
    greatest = max(found.adjustment, *(each.contribution for each in found.evidence)) or 1

    def row(order: str, text: Text, seen: str, amount: str, share: float, colour: int) -> Text:
        return Text.assemble(
            (f"{order:<8}", palette.faint),
            text,
            (f"  {seen:>{seen_width}}", palette.faint),
            f"{amount:>9}  ",
            (bar(max(share, 0) / greatest, bar_width), palette.colour(colour)),
        )

    header = row("Order", Text("N-gram".ljust(text_width)), "Seen", "Adds", 0, 0)
    header.stylize(palette.faint)
    lines = [header]
    for each, phrase, times in zip(found.evidence, phrases, seen, strict=True):
        text = Text.assemble((fitted(phrase, text_width), link(phrase)))
        text.stylize(BOLD, len(phrase) - len(found.word))
        # Rounding can leave an order that adds nothing a hair off zero.
        adds = each.contribution if each.ngram_count is not None else 0
        amount = chance(max(adds, 0)) if adds else "–"
        lines.append(row(f"{each.order}-gram", text, times, amount, adds, each.order - 1))
    if abs(found.adjustment) >= _NOTICEABLE:
        text = Text(fitted(label, text_width))
        lines.append(row("", text, "", f"{found.adjustment:+.2%}", found.adjustment, -1))
    if found.suggestion.kind == "correction":
        lines += wrapped(f"Offered in place of “{found.typed}”.", width, palette.faint)
    return lines


def _seen(evidence: Evidence) -> str:
    counts = [evidence.ngram_count, evidence.context_count][: 1 + bool(evidence.context)]
    return " of ".join("–" if count is None else f"{count:,}" for count in counts)
