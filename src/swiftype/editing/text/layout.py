"""How a line looks on a terminal: what stands in for control codes, and where it wraps."""

from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len

from swiftype.editing.text.boundaries import GRAPHEME

TAB_STOP = 4
_LONG_LINE = 20_000  # Characters.

# One character for one, so that columns mean the same in the text and on the screen.
_STAND_INS = {
    **{code: chr(0x2400 + code) for code in range(0x20)},  # Unicode's control pictures.
    0x7F: "␡",
    **dict.fromkeys(range(0x80, 0xA0), "�"),
    **dict.fromkeys((0x2028, 0x2029), "¶"),
    # Overrides of direction would reorder the rest of the row.
    **dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)), "�"),
    # Bytes of a file name that are not UTF-8.
    **dict.fromkeys(range(0xDC80, 0xDD00), "�"),
}


def sanitised(text: str) -> str:
    """`text` with nothing left in it that a terminal would obey."""
    return text if text.isprintable() else text.translate(_STAND_INS)


def drawn(text: str, x: int = 0) -> str:
    """`text` as it is drawn from cell `x` of a row."""
    if "\t" not in text:
        return sanitised(text)
    result, *rest = map(sanitised, text.split("\t"))
    for part in rest:
        result += " " * (TAB_STOP - (x + cell_len(result)) % TAB_STOP) + part
    return result


def cells(text: str) -> int:
    return cell_len(drawn(text))


def margin_for(width: int) -> int:
    """The empty cells at each side of a row. A narrow screen can spare only one."""
    return 2 if width >= 60 else 1


def whole_words(text: str, width: int) -> str:
    """`text`, or as many of its words as fit with " …". The first is kept even if it does not."""
    if cells(text) <= width:
        return text
    end = text.rfind(" ", 0, column_at(text, width - 2) + 1)
    kept = text[:end].rstrip() if end > 0 else text.partition(" ")[0]
    return kept + " …" * (kept != text)


def column_at(row: str, x: int) -> int:
    """The column of the grapheme that covers cell `x`, or the row's length."""
    return next((start for start, right_edge in _graphemes(row) if right_edge > x), len(row))


def row_starts(line: str, width: int) -> tuple[int, ...]:
    """The column at which each row of the wrapped line starts.

    A row holds `width` cells. One space may hang past them, as may the cursor.
    """
    return (_wrap_long if len(line) > _LONG_LINE else _wrap_short)(line, width)


def _wrap(line: str, width: int) -> tuple[int, ...]:
    starts = [0]
    while True:
        start = starts[-1]
        piece = line[start : start + width + 1]
        if piece.isascii() and "\t" not in piece:
            end = start + width
        else:
            # Marks take no cell, so a row may hold more characters than cells.
            end = start + _fitting(line[start : start + 4 * width + 32], width)
        if end >= len(line):
            return tuple(starts)
        starts.append(line.rfind(" ", start, end + 1) + 1 or end)


# Each key makes a new version of its line, so few of the very long ones may be kept.
_wrap_short, _wrap_long = lru_cache(maxsize=512)(_wrap), lru_cache(maxsize=8)(_wrap)


def rows_of(line: str, width: int) -> list[str]:
    starts = row_starts(line, width)
    return [line[start:end] for start, end in zip(starts, (*starts[1:], len(line)), strict=True)]


@lru_cache(maxsize=16384)
def _fitting(piece: str, width: int) -> int:
    """How many characters fit. At least one grapheme does, or wrapping would never end."""
    return next((start for start, edge in _graphemes(piece) if edge > width and start), len(piece))


def _graphemes(text: str) -> Iterator[tuple[int, int]]:
    """Each grapheme's column, and the cell after it."""
    x = 0
    for grapheme in GRAPHEME.finditer(text):
        x += cell_len(drawn(grapheme[0], x))
        yield grapheme.start(), x
