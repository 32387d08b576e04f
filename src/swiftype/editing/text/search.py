"""Finding literal text. A query in small letters matches any case."""

import re
from collections.abc import Iterator
from itertools import chain

from swiftype.editing.text.buffer import Position

Span = tuple[Position, Position]


def pattern_for(query: str) -> re.Pattern[str]:
    return re.compile(re.escape(query), re.IGNORECASE if query == query.lower() else 0)


def matches(lines: list[str], query: str, start: Position) -> Iterator[Span]:
    """The matches from `start` to the end of the text."""
    pattern = pattern_for(query)
    for row in range(start.row, len(lines)):
        for match in pattern.finditer(lines[row], start.column if row == start.row else 0):
            yield Position(row, match.start()), Position(row, match.end())


def next_match(lines: list[str], query: str, start: Position) -> Span | None:
    """The first match from `start` on, going round to the top."""
    return next(chain(matches(lines, query, start), matches(lines, query, Position(0, 0))), None)


def previous_match(lines: list[str], query: str, end: Position) -> Span | None:
    """The last match that starts before `end`, going round to the bottom."""
    spans = list(matches(lines, query, Position(0, 0)))
    return max((span for span in spans if span[0] < end), default=spans[-1] if spans else None)
