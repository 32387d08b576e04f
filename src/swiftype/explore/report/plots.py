"""Charts and clouds as SVG or PNG, by Matplotlib and wordcloud. They are in the `plots` extra."""

import io
import warnings
from functools import partial
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator
from PIL import ImageFont
from wordcloud import WordCloud

from swiftype.explore.report.blocks import Bars, Block, Cloud, ColumnChart, Curves, Scatter
from swiftype.explore.report.formats import short_number
from swiftype.support.printing import printable

COLOURS = ("#2f6fd0", "#1a9a6c", "#d9861a", "#9b59c7", "#1597ad", "#d1495b")
_INK, _FAINT, _RULE = "#23262d", "#686c75", "#e3e4e8"
_STYLE = {
    "text.parse_math": False,  # A dollar sign in a corpus is a dollar sign.
    "svg.fonttype": "none",
    "svg.hashsalt": "swiftype",
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 9,
    "text.color": _INK,
    "axes.edgecolor": _RULE,
    "axes.labelcolor": _FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _RULE,
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
    "legend.frameon": False,
}
# It comes with Matplotlib and, unlike wordcloud's own font, has every European alphabet.
_CLOUD_FONT = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
_CLOUD_SIZE = (720, 420)
_POINTS_PER_INCH = 72
_LONGEST_LABEL = 48
_SHORT = FuncFormatter(lambda value, _: short_number(value))


def can_draw(block: Block) -> bool:
    match block:
        case Bars(rows=data) | ColumnChart(bins=data) | Scatter(marks=data) | Cloud(words=data):
            return bool(data)
        case Curves():
            return any(each.points for each in block.series)
    return False


def draw(block: Block, image_format: str, has_title: bool = True) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore", UserWarning)  # About letters that the font lacks.
        figure = Figure(layout="constrained")
        if isinstance(block, Cloud):
            _cloud(figure, block)
        elif isinstance(block, Bars):
            width = 3.2 + max(len(_label(text)) for text, _ in block.rows) / 25
            figure.set_size_inches(width, 0.21 * len(block.rows) + 0.2 + 0.3 * has_title)
            _bars(figure.subplots(), block)
        elif isinstance(block, ColumnChart):
            figure.set_size_inches(4.2, 2.8)
            _columns(figure.subplots(), block)
        elif isinstance(block, Curves):
            figure.set_size_inches(6.4, 4)
            _curves(figure.subplots(), block)
        elif isinstance(block, Scatter):
            figure.set_size_inches(8, max(4, 0.2 * len(block.marks) + 0.6))
            _scatter(figure.subplots(), block)
        if has_title:
            figure.suptitle(printable(block.title), fontweight="bold")
        image = io.BytesIO()
        undated = {"Date": None} if image_format == "svg" else {}
        figure.savefig(image, format=image_format, dpi=200, metadata=undated)
        return image.getvalue()


def _colour(number: int | None) -> str:
    return _FAINT if number is None else COLOURS[number % len(COLOURS)]


def _label(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…")


def _bars(axes: Axes, chart: Bars) -> None:
    texts, values = zip(*chart.rows, strict=True)
    places = range(len(values))
    axes.barh(places, values, color=_colour(chart.colour), height=0.7)
    # Plain texts are several times faster to lay out than ticks.
    label = partial(axes.annotate, textcoords="offset points", va="center")
    for place, text, value in zip(places, texts, values, strict=True):
        label(_label(text), (0, place), (-5, 0), ha="right")
        label(chart.value.text(value), (value, place), (4, 0), color=_FAINT, size=8)
    axes.set(xlim=(0, (max(values) or 1) * 1.25), ylim=(len(values) - 0.4, -0.6))
    axes.set_axis_off()


def _columns(axes: Axes, chart: ColumnChart) -> None:
    starts, heights = zip(*chart.bins, strict=True)
    middles = [start + (chart.step - 1) / 2 for start in starts]
    axes.bar(middles, heights, chart.step * 0.85, color=COLOURS[0])
    tail = f" (the last bar: {starts[-1]} or more)" * chart.is_open
    axes.set(xlabel=chart.x_label + tail, ylabel=chart.y_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(_SHORT)
    axes.grid(axis="y")


def _curves(axes: Axes, chart: Curves) -> None:
    series = [each for each in chart.series if each.points]
    for each in series:
        dashes, width = ("--", 1) if each.colour is None else ("-", 2)
        axes.plot(*zip(*each.points, strict=True), color=_colour(each.colour), ls=dashes, lw=width)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.set(xscale="log" if chart.log_x else "linear", yscale="log" if chart.log_y else "linear")
    if not chart.log_y:
        axes.set_ylim(0, chart.y_top)
    axes.xaxis.set_major_formatter(_SHORT)
    axes.yaxis.set_major_formatter(_SHORT)
    axes.minorticks_off()
    axes.grid()
    axes.legend(axes.lines, [_label(each.label) for each in series])


def _scatter(axes: Axes, chart: Scatter) -> None:
    for number, mark in enumerate(chart.marks, 1):
        colour, spot = _colour(mark.colour), (mark.x, mark.y)
        axes.vlines(mark.x, mark.low, mark.high, colour, linewidth=1, alpha=0.5)
        label = f"{number}  {_label(mark.label)}"
        axes.plot(*spot, "o", color=colour, ms=12, mec="white", label=label)
        axes.annotate(str(number), spot, color="white", size=7, ha="center", va="center_baseline")
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, xlim=(0, None))
    axes.xaxis.set_major_formatter(_SHORT)
    axes.grid()
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), markerscale=0.6, handletextpad=0.2)


def _cloud(figure: Figure, cloud: Cloud) -> None:
    """wordcloud finds the places, and Matplotlib sets the words, so that they stay text."""
    width, height = _CLOUD_SIZE
    words = {_label(word.text): (rank, word) for rank, word in enumerate(cloud.words)}
    packer = WordCloud(
        _CLOUD_FONT,
        width,
        height,
        margin=5,
        prefer_horizontal=1,
        min_font_size=9,
        max_font_size=height // (7 if cloud.groups else 5),
        random_state=0,
    )
    packer.generate_from_frequencies({text: word.weight for text, (_, word) in words.items()})
    margin = 30  # Above for a title, below for the legend.
    whole_height = height + 2 * margin
    figure.set_layout_engine("none")
    figure.set_size_inches(width / _POINTS_PER_INCH, whole_height / _POINTS_PER_INCH)
    for (text, _), size, (top, left), turned, _ in packer.layout_:
        if turned is not None:  # Tried only for a word that fits no other way.
            continue
        rank, word = words[text]
        x, y, _, _ = ImageFont.truetype(_CLOUD_FONT, size).getbbox(text, anchor="ls")
        figure.text(
            (left - x) / width,
            1 - (margin + top - y) / whole_height,
            text,
            fontproperties=FontProperties(size=size),
            color=_colour(word.group if cloud.groups else rank),
        )
    if cloud.groups:
        patches = [Patch(color=_colour(number)) for number in range(len(cloud.groups))]
        labels = list(map(_label, cloud.groups))
        figure.legend(patches, labels, loc="lower center", ncols=len(labels), fontsize=12)
