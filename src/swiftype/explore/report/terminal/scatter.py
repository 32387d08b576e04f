"""A scatter chart in which each point is its number, with a stroke for its interval."""

from rich.text import Text

from swiftype.explore.report.blocks import Scatter
from swiftype.explore.report.formats import short_number
from swiftype.explore.report.terminal.curves import LABEL_WIDTH, x_axis_lines
from swiftype.explore.report.terminal.paint import BOLD, Palette

_COLUMNS_PER_TICK = 14
_ROWS_PER_TICK = 3


def mark_lines(chart: Scatter, width: int, height: int, palette: Palette) -> list[Text]:
    if not chart.marks:
        return []
    columns, rows = max(width - LABEL_WIDTH - 1, 10), max(height, 2)
    right = max(mark.x for mark in chart.marks) * 1.08 or 1
    low, high = min(mark.low for mark in chart.marks), max(mark.high for mark in chart.marks)
    step = (high - low or 1) / (rows - 1)

    def row_of(y: float) -> int:
        return min(max(round((high - y) / step), 0), rows - 1)

    cells = [[Text(" ")] * columns for _ in range(rows)]
    places = [round(mark.x / right * (columns - 1)) for mark in chart.marks]
    for mark, column in zip(chart.marks, places, strict=True):
        for row in range(row_of(mark.high), row_of(mark.low) + 1):
            cells[row][column] = Text("╎", palette.rule)
    for number, (mark, column) in enumerate(zip(chart.marks, places, strict=True), 1):
        _place(cells[row_of(mark.y)], column, Text(str(number), palette.colour(mark.colour) + BOLD))

    lines = [Text(f"↑ {chart.y_label}   → {chart.x_label}", palette.faint)]
    for row, found in enumerate(cells):
        label = "" if row % _ROWS_PER_TICK else f"{high - row * step:.1f}"
        axis = (label.rjust(LABEL_WIDTH), palette.faint), ("┤" if label else "│", palette.rule)
        lines.append(Text.assemble(*axis, *found))
    ticks = range(0, columns, _COLUMNS_PER_TICK)
    labels = {column: short_number(column / (columns - 1) * right) for column in ticks}
    return lines + x_axis_lines(labels, columns, palette)


def _place(cells: list[Text], column: int, number: Text) -> None:
    """In the nearest place where it touches no other number."""
    size = len(number)
    for start in sorted(range(len(cells) - size + 1), key=lambda start: abs(start - column)):
        if not any(cell.plain.isdigit() for cell in cells[max(start - 1, 0) : start + size + 1]):
            cells[start : start + size] = [Text(digit, number.style) for digit in number.plain]
            return
