"""The tables and charts that a report is made of. A `name` serves as a file name and a CSV key."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from swiftype.explore.figures.spectrum import Point
from swiftype.explore.report.formats import PHRASE, Column


@dataclass
class Block:
    name: str
    title: str
    note: str
    family = ""  # Blocks of one family are compared with one another, and so get equal room.


@dataclass
class Table(Block):
    columns: list[Column]
    rows: Sequence[Sequence[Any]]
    has_total: bool = False  # Its last row is the whole.


@dataclass
class Bars(Block):
    rows: Sequence[tuple[str, float]]
    value: Column = Column("Count")  # noqa: RUF009 (a tuple)
    colour: int = 0
    family: str = ""

    def as_table(self) -> Table:
        columns = [Column("N-gram", PHRASE), self.value]
        return Table(self.name, self.title, self.note, columns, self.rows)


@dataclass
class ColumnChart(Block):
    """A histogram. The last bin holds everything above it too, if `is_open`."""

    x_label: str
    y_label: str
    bins: list[tuple[int, int]]  # The least value of each, and how often.
    step: int
    is_open: bool
    family = "histograms"


class Series(NamedTuple):
    label: str
    points: list[Point]
    colour: int | None  # None for a guide, such as a fitted line.


@dataclass
class Curves(Block):
    x_label: str
    y_label: str
    series: list[Series]
    log_x: bool = False
    log_y: bool = False
    y_top: float | None = None


class Mark(NamedTuple):
    label: str
    x: float
    y: float
    low: float  # The interval around y.
    high: float
    colour: int | None


@dataclass
class Scatter(Block):
    """Its marks are numbered from one."""

    x_label: str
    y_label: str
    marks: list[Mark]


class CloudWord(NamedTuple):
    text: str
    weight: float
    group: int = 0


@dataclass
class Cloud(Block):
    words: list[CloudWord]  # The weightiest first.
    groups: Sequence[str] = ()


class Section(NamedTuple):
    name: str
    title: str
    blocks: Sequence[Block]
