"""Horizontal bars for lists, and vertical ones for histograms."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from swiftype.explore.report.blocks import Bars, ColumnChart
from swiftype.explore.report.formats import short_number
from swiftype.explore.report.terminal.paint import PLAIN, Palette, fitted, link

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS_WIDTH = 6


def bar(share: float, width: int) -> str:
    """Thinner than a cell, so that the bars of a list do not run together."""
    halves = max(round(share * width * 2), share > 0)
    return "━" * (halves // 2) + "╸" * (halves % 2)


class BarRows:
    """Draws any one row, so that a long list costs only the rows in sight."""

    def __init__(
        self, bars: Bars, width: int, palette: Palette, places: Sequence[int] = ()
    ) -> None:
        self.bars, self._palette, self._places = bars, palette, places
        self._greatest = max((value for _, value in bars.rows), default=0)
        self._place_width = len(str(places[-1])) + 1 if places else 0
        self._value_width = len(bars.value.text(self._greatest))
        room = max(width - self._place_width - self._value_width - 2, 2)
        widest = max((cell_len(text) for text, _ in bars.rows), default=0)
        self._label_width = min(widest, room * 3 // 4)
        self._bar_width = room - self._label_width

    def __len__(self) -> int:
        return len(self.bars.rows)

    def row(self, number: int, highlight: Style = PLAIN) -> Text:
        text, value = self.bars.rows[number]
        place = f"{self._places[number]} " if self._places else ""
        length = bar(value / (self._greatest or 1), self._bar_width)
        line = Text.assemble(
            (place.rjust(self._place_width), self._palette.faint + highlight),
            (f"{fitted(text, self._label_width)} ", highlight),
            (self.bars.value.text(value).rjust(self._value_width), self._palette.faint + highlight),
            (f" {length}", self._palette.colour(self.bars.colour)),
        )
        line.stylize(link(text))
        return line


def bar_lines(bars: Bars, width: int, palette: Palette) -> list[Text]:
    rows = BarRows(bars, width, palette)
    return [rows.row(number) for number in range(len(rows))]


def column_lines(chart: ColumnChart, width: int, height: int, palette: Palette) -> list[Text]:
    if not chart.bins:
        return []
    greatest = max(times for _, times in chart.bins)
    pitch = max(min((width - _AXIS_WIDTH) // len(chart.bins), 6), 1)
    thickness = pitch - (pitch > 1)
    eighths = [max(round(n / greatest * height * 8), n > 0) for _, n in chart.bins]
    lines = []
    for y in reversed(range(height)):
        label = short_number(greatest) if y == height - 1 else ""
        cells = (_EIGHTHS[min(max(level - y * 8, 0), 8)] * thickness for level in eighths)
        row = "".join(cell.ljust(pitch) for cell in cells)
        axis = f"{label:>{_AXIS_WIDTH - 1}} "
        lines.append(Text.assemble((axis, palette.faint), (row, palette.colour(0))))
    labels = [str(least) for least, _ in chart.bins]
    labels[-1] += "+" * chart.is_open
    every = next(n for n in (1, 2, 5, 10, 20, 50) if n * pitch > len(labels[-1]) + 1 or n == 50)
    ticks = "".join(label.ljust(every * pitch) for label in labels[::every]).rstrip()
    lines.append(Text(f"{' ' * _AXIS_WIDTH}{ticks}", palette.faint))
    return lines
