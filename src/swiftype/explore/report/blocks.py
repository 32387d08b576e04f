"""The tables and charts that a report is made of. A `name` serves as a file name and a CSV key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from swiftype.explore.figures.spectrum import Point
from swiftype.support.printing import size_text


class Format(NamedTuple):
    write: Callable[[Any], str]
    is_number: bool = True


TEXT = Format(str, is_number=False)
PHRASE = Format(lambda text: text, is_number=False)  # Text that can be looked up.
COUNT = Format("{:,}".format)
SIZE = Format(size_text)
PERCENT = Format(lambda value: f"{value:.{1 if value >= 1 or not value else 3}f}%")
DECIMAL = Format("{:,.1f}".format)
PRECISE = Format("{:.3f}".format)


class Column(NamedTuple):
    label: str
    format: Format = COUNT

    def text(self, value: Any) -> str:
        return "–" if value is None else self.format.write(value)


@dataclass
class Block:
    name: str
    title: str
    note: str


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
        return Table(
            self.name, self.title, self.note, [Column("N-gram", PHRASE), self.value], self.rows
        )


@dataclass
class HistogramChart(Block):
    """A histogram. The last bin holds everything above it too, if `is_open`."""

    x_label: str
    y_label: str
    bins: list[tuple[int, int]]  # The least value of each, and how often.
    step: int
    is_open: bool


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


def family_of(block: Block) -> str:
    """Blocks of one family are compared with one another, and so get equal room."""
    return (
        block.family
        if isinstance(block, Bars)
        else "histograms" * isinstance(block, HistogramChart)
    )


def short_number(value: float) -> str:
    """For an axis: 1.5k, 20M."""
    for unit, scale in (("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if value >= scale * 0.9995:
            return f"{value / scale:.3g}{unit}"
    return f"{value:.3g}"
