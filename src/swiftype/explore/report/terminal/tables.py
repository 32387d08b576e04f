"""A table. One that is too wide is cut into several, each with the first column."""

import textwrap

from rich.cells import cell_len
from rich.text import Text

from swiftype.explore.report.blocks import Table
from swiftype.explore.report.formats import PHRASE
from swiftype.explore.report.terminal.paint import BOLD, PLAIN, Palette, fitted, link

_GAP = 2
_WIDEST_TEXT = 30


class TableLayout:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._cells = [
            [column.text(value) for column, value in zip(table.columns, row, strict=True)]
            for row in table.rows
        ]
        self._widths = []
        for number, column in enumerate(table.columns):
            widest = max((cell_len(row[number]) for row in self._cells), default=0)
            self._widths.append(min(max(widest, _two_line_width(column.label)), _WIDEST_TEXT))
        self.width = sum(self._widths) + _GAP * (len(self._widths) - 1)

    def lines(self, width: int, palette: Palette) -> list[Text]:
        groups, used = [[0]], self._widths[0]
        for number, needed in list(enumerate(self._widths))[1:]:
            if used + _GAP + needed > width and len(groups[-1]) > 1:
                groups.append([0])
                used = self._widths[0]
            groups[-1].append(number)
            used += _GAP + needed
        parts = ((Text(), *self._part(group, width, palette)) for group in groups)
        return [line for part in parts for line in part][1:]

    def _part(self, numbers: list[int], width: int, palette: Palette) -> list[Text]:
        columns = [self._table.columns[number] for number in numbers]
        widths = [self._widths[number] for number in numbers]
        room = width - _GAP * (len(numbers) - 1)
        roomy = [max(each, len(column.label)) for each, column in zip(widths, columns, strict=True)]
        widths = roomy if sum(roomy) <= room else widths
        widths[0] -= max(sum(widths) - room, 0)
        gap = " " * (_GAP + min((room - sum(widths)) // len(numbers), 2))

        labels = [textwrap.wrap(c.label, max(w, 1)) for c, w in zip(columns, widths, strict=True)]
        depth = max(map(len, labels))
        headers = zip(*([""] * (depth - len(label)) + label for label in labels), strict=True)
        rows = [(palette.faint, header) for header in headers]
        rows += [(PLAIN, tuple(cells[number] for number in numbers)) for cells in self._cells]
        if self._table.has_total:
            rows[-1] = BOLD, rows[-1][1]
        lines = []
        for y, (style, cells) in enumerate(rows):
            line = Text()
            for column, cell, cell_width in zip(columns, cells, widths, strict=True):
                is_link = column.format is PHRASE and y >= depth
                line.append(gap * bool(line))
                text = fitted(cell, cell_width, column.format.is_number)
                line.append(text, link(cell) if is_link else style)
            lines.append(line)
        return lines


def _two_line_width(label: str) -> int:
    words = label.split()
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
    return min(max(map(len, pair)) for pair in halves)
