"""The report as one HTML page that needs no other file and runs no script."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from swiftype.explore.report import plots
from swiftype.explore.report.blocks import Bars, Block, Section, Table
from swiftype.explore.report.files import file_name
from swiftype.explore.report.scope import Scope
from swiftype.explore.report.sections.contents import describe
from swiftype.support.printing import printable, size_text

_STYLE = Path(__file__).with_suffix(".css")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def as_html(
    title: str,
    scope: Scope,
    sections: Sequence[Section],
    command: str,
    on_block: Callable[[], None],
) -> Iterator[str]:
    figures = scope.figures
    headlines = {
        "of text": size_text(figures.bytes),
        "lines": f"{figures.lines:,}",
        "words": f"{figures.words:,}",
        "unique words": f"{figures.unique_words:,}",
        "words cover half": f"{scope.spectrum(1).entries_needed(50):,}",
        "words cover 90%": f"{scope.spectrum(1).entries_needed(90):,}",
    }
    tiles = "".join(f"<li><b>{value}</b>{name}</li>" for name, value in headlines.items())
    links = "".join(f'<a href="#{each.name}">{each.title}</a>' for each in sections)
    yield f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Corpus report: {_text(title)}</title>
<style>{_STYLE.read_text("utf-8")}</style></head><body>
<header><p class="kicker">Corpus report</p><h1>{_text(title)}</h1>
<p>{_text(describe(scope))}</p><ul class="tiles">{tiles}</ul></header>
<nav>{links}</nav><main>
"""
    for section in sections:
        yield f'<section id="{section.name}"><h2>{section.title}</h2>'
        for family, blocks in groupby(section.blocks, lambda block: block.family):
            yield f'<div class="{"alike" if family else "blocks"}">\n'
            for block in blocks:
                yield _figure(block)
                on_block()
            yield "</div>"
        yield "</section>\n"
    yield f"""</main><footer><p>Made with</p><pre>{_text(command)}</pre>
<p>Counts are from before pruning and weighting. Words are counted without regard to case. An n-gram
is a run of words that were neighbours, with no punctuation, number, link or handle between them.
</p></footer></body></html>
"""


def _text(text: str) -> str:
    return escape(printable(text))


def _figure(block: Block) -> str:
    kind, save = type(block).__name__.lower(), ""
    if isinstance(block, Table) and block.rows:
        body = _table(block)
        kind += " wide" * (len(block.columns) > 6)
    elif plots.can_draw(block):
        address = "data:image/svg+xml;base64," + b64encode(plots.draw(block, "svg", False)).decode()
        body = f'<img src="{address}" alt="{_text(block.title)}">'
        save = f'<a download="{_text(file_name(block, "svg"))}" href="{address}">SVG</a>'
        if isinstance(block, Bars):
            body += f"<details><summary>As a table</summary>{_table(block.as_table())}</details>"
    else:
        body = '<p class="note">Nothing to show.</p>'
    note = f'<p class="note">{_text(block.note)}</p>' * bool(block.note)
    caption = f"<figcaption>{_text(block.title)}{save}</figcaption>"
    return f'<figure class="{kind}">{caption}{body}{note}</figure>\n'


def _table(table: Table) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        sides = ("" if each.format.is_number else ' class="text"' for each in table.columns)
        pairs = zip(sides, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{side}>{_text(cell)}</{tag}>' for side, cell in pairs)}</tr>"

    rows = [
        row("td", [column.text(value) for column, value in zip(table.columns, each, strict=True)])
        for each in table.rows
    ]
    total = f"<tfoot>{rows.pop()}</tfoot>" if table.has_total else ""
    head = row("th", [column.label for column in table.columns])
    body = f"<thead>{head}</thead><tbody>{''.join(rows)}</tbody>{total}"
    return f'<div class="scroll"><table>{body}</table></div>'
