"""Panels that show one order at a time: top n-grams, sources side by side, and clouds."""

from collections.abc import Hashable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text

from swiftype.explore.report.blocks import Bars
from swiftype.explore.report.scope import order_name
from swiftype.explore.report.sections.word_lists import (
    comparison_cloud,
    ngram_cloud,
    side_by_side,
    top_lists,
)
from swiftype.explore.report.terminal.bars import BarRows
from swiftype.explore.report.terminal.layout import GAP, block_lines, cloud_lines
from swiftype.explore.report.terminal.paint import PLAIN
from swiftype.model.errors import OptionError
from swiftype.tui.explorer.controls import tabs
from swiftype.tui.explorer.panels.base import Page, Panel, Room
from swiftype.tui.explorer.panels.reports import SAVING
from swiftype.tui.explorer.state import Choices
from swiftype.tui.prompts import Field

_STEPS = {"left": -1, "right": 1, "n": 1}
_SAVED_ROWS = 20


class TabbedPanel(Panel):
    @property
    def tab(self) -> int:
        return self.choices.order - 1

    def labels(self) -> list[str]:
        return [order_name(order + 1) for order in range(self.choices.statistics.order)]

    def subject(self) -> Hashable:
        return self.tab

    def choose_tab(self, number: int) -> None:
        self.choices.order = number + 1
        self.to_top()

    def press(self, key: str) -> None:
        if key in _STEPS:
            self.choose_tab((self.tab + _STEPS[key]) % len(self.labels()))

    def head(self, room: Room, remark: str) -> list[Text]:
        return [tabs(self.labels(), self.tab, room.palette), Text(remark, room.palette.faint)]


class TopPanel(TabbedPanel):
    hints: ClassVar = {"right": "order", "/": "search", "m": "min. count", "enter": "look up"}

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self._search, self._min_count = "", 1
        self._rows: list[tuple[str, float]] = []

    def subject(self) -> Hashable:
        return self.tab, self._search, self._min_count

    def make_page(self, room: Room) -> Page:
        order, source = self.choices.order, self.choices.source
        scope = self.choices.scope(self.choices.statistics.top_length(source), [order])
        scope = replace(scope, search=self._search, min_count=self._min_count)
        ranked = scope.ranked(order, source)
        self._rows = [(row.text, row.times) for _, row in ranked]
        self.charts = top_lists(replace(scope, length=_SAVED_ROWS))
        bars = Bars("", "", "", self._rows, colour=order - 1)
        rows = BarRows(bars, room.width, room.palette, [place for place, _ in ranked])
        distinct = f"{scope.spectrum(order).distinct:,}"
        remark = f"The top {len(scope.view.top(source, order)):,} of {distinct}"
        if self._search or self._min_count > 1:
            remark += f": {len(rows):,}" + f" with “{self._search}”" * bool(self._search)
            remark += f" seen {self._min_count:,}+ times" * (self._min_count > 1)

        def row(y: int) -> Text:
            return rows.row(y, room.palette.cursor if y == self.cursor else PLAIN)

        return Page(self.head(room, remark), len(rows), row, len(rows))

    def press(self, key: str) -> None:
        if key == "/":
            self._search_for("")
            self.choices.prompt = Field(
                "Search", on_change=self._search_for, on_cancel=lambda: self._search_for("")
            )
        elif key == "m":
            self.choices.prompt = Field("Minimum count", self._set_min_count)
        elif key == "enter" and self._rows:
            self.choices.look_up(self._rows[self.cursor][0])
        else:
            super().press(key)

    def _search_for(self, text: str) -> None:
        self._search = text
        self.to_top()

    def _set_min_count(self, text: str) -> None:
        digits = text.strip().replace(",", "") or "1"
        if not digits.isdecimal() or len(digits) > 18:
            raise OptionError(f"'{text}' is not a count")
        self._min_count = int(digits)


class SourcesPanel(TabbedPanel):
    """As many sources as fit. The arrows bring on the others."""

    hints: ClassVar = {"right": "more sources", "n": "order", **SAVING}

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self._first, self._across = 0, 1

    def subject(self) -> Hashable:
        return self.tab, self._first

    def make_page(self, room: Room) -> Page:
        count, order = len(self.choices.statistics.sources), self.choices.order
        self._across = max(
            (room.width + GAP)
            // (min(12 + 7 * order + room.width // 30 * (room.width > 100), 44) + GAP),
            1,
        )
        shown = slice(self._first, min(self._first + self._across, count))
        scope = self.choices.scope(max((room.height - 5) // (1 + (count > 1)), 5), [order])
        self.charts = side_by_side(scope, shown)
        head = self.head(room, f"Sources {shown.start + 1} to {shown.stop} of {count}")
        return Page.of(
            block_lines(self.charts, room.width, 0, room.palette, min(self._across, count)), head
        )

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            first = max(self._first + _STEPS[key] * self._across, 0)
            self._first = first if first < len(self.choices.statistics.sources) else 0
        else:
            super().press(key)


class CloudsPanel(TabbedPanel):
    hints: ClassVar = {"right": "next cloud", **SAVING}

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self._compares = False

    @property
    def tab(self) -> int:
        return self.choices.statistics.order if self._compares else super().tab

    def labels(self) -> list[str]:
        return super().labels() + ["sources"] * (len(self.choices.statistics.sources) > 1)

    def choose_tab(self, number: int) -> None:
        self._compares = number == self.choices.statistics.order
        if not self._compares:
            super().choose_tab(number)

    def make_page(self, room: Room) -> Page:
        scope = self.choices.scope(0)
        cloud = (
            comparison_cloud(scope) if self._compares else ngram_cloud(scope, self.choices.order)
        )
        self.charts = [cloud]
        head = self.head(room, "The words most typical of each" if self._compares else cloud.title)
        height = room.height - len(head) - 2 - 2 * self._compares
        lines = cloud_lines(cloud, room.width, height, room.palette)
        return Page.of([Text()] * ((room.height - len(head) - len(lines)) // 2) + lines, head)
