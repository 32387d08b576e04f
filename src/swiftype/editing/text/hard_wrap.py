"""Real line breaks at a fixed column, as commit messages and mail want them."""

import re

from swiftype.editing.text.comments import SCISSORS
from swiftype.editing.text.file_kinds import Kind
from swiftype.editing.text.layout import cells
from swiftype.editing.text.mail_headers import HEADER

# What starts a comment line.
Marks = tuple[str, ...]

_TRAILER = re.compile(r"(\w+(-\w+)+|Cc|Fixes|Closes|Link|Refs): ")  # As git's Signed-off-by.
# Comments and headings, quotes, tables, rules, signatures, fences and indented code.
_LEFT_ALONE = re.compile(r"\s*([#>|]|```|[-=]{2,}\s*$|$)|\t| {4}")
_BULLET = re.compile(r" *([-*+•]|\d{1,3}[.)]) +")  # Three digits, so that a year is no item.


def prose_rows(lines: list[str], kind: Kind, last: int, comments: Marks = ()) -> set[int]:
    """The rows up to `last` that may be broken and joined."""
    if kind == "records":
        return set()
    rows = set()
    in_headers = kind == "mail" and bool(HEADER.match(lines[0]))
    in_fence = False
    subject = _subject_row(lines, comments) if kind == "commit" else None
    for row, line in enumerate(lines[: last + 1]):
        if SCISSORS in line or (kind == "mail" and line == "-- "):
            break
        in_headers = in_headers and bool(line)
        if line.startswith(comments):
            continue
        in_fence ^= line.lstrip().startswith("```")
        is_subject_or_trailer = kind == "commit" and (row == subject or _TRAILER.match(line))
        if not (in_headers or in_fence or is_subject_or_trailer or _LEFT_ALONE.match(line)):
            rows.add(row)
    return rows


def paragraphs(
    lines: list[str], kind: Kind, first: int, last: int, comments: Marks = ()
) -> list[range]:
    """The paragraphs of prose that touch rows `first` to `last`. A list item is a paragraph."""
    end = next((row for row in range(last, len(lines)) if not lines[row].strip()), len(lines))
    found: list[range] = []
    for row in sorted(prose_rows(lines, kind, end, comments)):
        if found and found[-1].stop == row and not _BULLET.match(lines[row]):
            found[-1] = range(found[-1].start, row + 1)
        else:
            found.append(range(row, row + 1))
    return [rows for rows in found if rows.start <= last and rows.stop > first]


def fill(paragraph: list[str], width: int, comments: Marks = ()) -> list[str]:
    lead = _lead(paragraph[0])
    words = re.findall(r"[^ \t]+", " ".join([paragraph[0][len(lead) :], *paragraph[1:]]))
    return break_line(lead + " ".join(words), width, comments)


def break_line(line: str, width: int, comments: Marks = ()) -> list[str]:
    """Break at spaces only, so that a long link stays whole."""
    lead = _lead(line)
    first, *rest = re.split(r"( +)(?=[^ ])", line[len(lead) :])
    lines = [lead + first]
    for gap, word in zip(rest[::2], rest[1::2], strict=True):
        # Git drops a comment line, and a word that is still being typed may become its mark.
        is_comment = any(word.startswith(mark) or mark.startswith(word) for mark in comments)
        # ">" or "-" would start a quote or an item.
        may_start_line = not (is_comment or _LEFT_ALONE.match(word) or _BULLET.match(word + " "))
        if cells(lines[-1] + gap + word.rstrip(" ")) > width and may_start_line:
            lines.append(" " * len(lead) + word)
        else:
            lines[-1] += gap + word
    return lines


def _subject_row(lines: list[str], comments: Marks) -> int | None:
    """Git drops the comments and empty lines above it, as in a squash or a template."""
    is_written = (line.strip() and not line.startswith(comments) for line in lines)
    return next((row for row, written in enumerate(is_written) if written), None)


def _lead(line: str) -> str:
    """The bullet or indent that the following lines are indented to match."""
    bullet = _BULLET.match(line)
    return bullet[0] if bullet else line[: len(line) - len(line.lstrip(" "))]
