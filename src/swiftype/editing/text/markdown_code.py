"""Whether the cursor is in Markdown's code, at a cost that does not grow with the text."""

import re
from bisect import bisect_right
from functools import cache
from typing import TYPE_CHECKING

from swiftype.editing.text.document import Change, Document

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BATCH_ROWS = 100
_LONGEST_FRONT_MATTER = 200  # Rows.
_LOOK_BACK = 500  # For the start of a code span.

_MARKS = re.compile(r"[\W\d_]{0,200}")  # All before a line's first letter: indent, bullets, quotes.
# No code span reaches back over the start of its block.
_UP_TO_BLOCK_START = re.compile(
    r""".*^(?: [-*+>\ \t\d.)]* (?:(?:```|~~~|\#)[^\n]*)? \n  # After a blank, a fence or a heading.
             | (?:\ {4}|\t) [^\n]* \n (?![\ \t])  # After indented code.
             | (?=[\ \t>]* (?:[-*+\#|]|\d+[.)])\ ) )  # At an item, a heading or a table's row.
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_ESCAPE_OR_SPAN = re.compile(r"\\.|(`++)(?:.*?(?<!`)\1(?!`)|(?P<unclosed>))", re.DOTALL)


class MarkdownCode:
    def __init__(self, document: Document, *, indent_is_code: bool = True) -> None:
        self._document = document
        self._blocks = ("fence", "code_block") if indent_is_code else ("fence",)
        self._checkpoints = [0]  # Rows from which the text parses as it does from the top.
        self._parsed_rows = 0
        self._has_parsed = False
        self._last: tuple[int, str, bool] | None = None
        document.watchers.append(self._follow)

    @property
    def is_behind(self) -> bool:
        return self._parsed_rows < len(self._document.lines)

    @property
    def is_far_from_cursor(self) -> bool:
        """Whether a question about the cursor's place would have to wait."""
        return not self._has_parsed or self._document.cursor.row > self._parsed_rows + _BATCH_ROWS

    def catch_up(self) -> None:
        """Find more checkpoints, so that a jump far down the text need not wait for them."""
        # Inside a long block the step doubles, or its start would be read again and again.
        step = max(_BATCH_ROWS, self._parsed_rows - self._checkpoints[-1])
        self._parsed_rows = min(self._parsed_rows + step, len(self._document.lines))
        self._parse(self._parsed_rows - 1, _outline(self._document.lines[self._parsed_rows - 1]))

    def holds_cursor(self) -> bool:
        before = self._document.buffer.before(self._document.cursor, _LOOK_BACK)
        return self.block_holds_cursor() or _is_in_span(before)

    def block_holds_cursor(self) -> bool:
        document = self._document
        row, column = document.cursor
        # With a letter added, since the question is whether a word typed here would be code.
        outline = _outline(document.line[: min(column, _LOOK_BACK)] + "x")
        if self._last is None or self._last[:2] != (row, outline):
            self._last = row, outline, row < self._body_start() or self._is_in_block(row, outline)
        return self._last[2]

    def _is_in_block(self, row: int, outline: str) -> bool:
        return any(t.type in self._blocks and row in rows for t, rows in self._parse(row, outline))

    def _parse(self, row: int, outline: str) -> list[tuple["Token", range]]:
        """The blocks that lead to `row`, were it `outline`, each with its rows."""
        self._has_parsed = True
        lines, starts = self._document.lines, self._checkpoints
        first = max(starts[bisect_right(starts, max(row - 1, 0)) - 1], self._body_start())
        source = "\n".join([*map(_outline, lines[first:row]), outline])
        blocks = [
            (token, range(first + token.map[0], first + token.map[1]))
            for token in _block_parser().parse(source)
            if token.map
        ]
        for token, rows in blocks:
            if token.level == 0 and token.type == "paragraph_open":
                found = [each for each in rows if lines[each][:1].isalpha()]
            else:
                found = [rows.start] * (token.level == (token.type == "list_item_open"))
            starts.extend([each for each in found if starts[-1] < each < row])
        return blocks

    def _body_start(self) -> int:
        """The row after the front matter."""
        rule, *rest = (line.rstrip() for line in self._document.lines[:_LONGEST_FRONT_MATTER])
        return rest.index(rule) + 2 if rule in ("---", "+++") and rule in rest else 0

    def _follow(self, change: Change, old_lines: list[str]) -> None:
        row = change.start.row
        may_end_front_matter = self._document.lines[0].startswith(("---", "+++"))
        valid = 0 if may_end_front_matter and row < _LONGEST_FRONT_MATTER else max(row - 1, 0)
        del self._checkpoints[bisect_right(self._checkpoints, valid) :]
        self._parsed_rows = min(self._parsed_rows, self._checkpoints[-1])
        is_within_row = len(old_lines) == len(change.inserted.lines) == 1
        if self._last and not (self._last[0] == row and is_within_row):
            self._last = None


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Here, since it would slow the editor's start.

    return MarkdownIt("commonmark").disable(["inline", "html_block", "reference"])


def _outline(line: str) -> str:
    """The line with one letter for all its words. Blocks depend on no more than that."""
    marks = _MARKS.match(line)
    assert marks
    if marks.end() == len(line):
        return line
    is_span_not_fence = "```" in marks[0] and "`" in line[marks.end() :]
    return marks[0] + "x" + "`" * is_span_not_fence


def _is_in_span(before: str) -> bool:
    """As in CommonMark, a run of backticks is closed by the next one of the same length.

    A span that is still open counts, since its end is typed last.
    """
    if "`" not in before:
        return False
    start = _UP_TO_BLOCK_START.match(before)
    spans = _ESCAPE_OR_SPAN.finditer(before, start.end() if start else 0)
    return any(span["unclosed"] is not None for span in spans)
