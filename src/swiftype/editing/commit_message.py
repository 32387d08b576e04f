"""A commit message's file: the subject line, and the status and diff that git puts below it."""

import re
from collections import Counter
from itertools import filterfalse, islice

from swiftype.editing.text.comments import SCISSORS
from swiftype.editing.text.document import Document
from swiftype.model.document_cache import DocumentCache
from swiftype.model.text.tokeniser import MAX_WORD_LENGTH

_NAME = re.compile(r"(?<!\w)[^\W\d]\w*(?:-[^\W\d]\w*)*")
_PATH = re.compile(r"(?<![\w./-])\.?\w[\w-]*(?:[./]+\w[\w-]*)*")
_FILE_HEADER = re.compile(r"(?:\+\+\+|---) [a-z12]/(.*)")
_PART = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])")
_HASH = re.compile(r"(?:\D+\d+){3}|.*\d{5}")  # Or a key, or other encoded data.
_SHORTEST_WORD = 4
_LONGEST_LINE = 400  # The rest of a longer one is generated.
_CHANGED_LINE_WEIGHT = 3  # Beside a line of context.


class CommitMessage:
    """The status and the diff are read as they were on opening, a batch at a time."""

    def __init__(self, document: Document, comments: tuple[str, ...]) -> None:
        self._document, self._comments = document, comments
        lines = document.lines
        end = next((row for row, line in enumerate(lines) if line.endswith(SCISSORS)), len(lines))
        status, diff = [line for line in lines[:end] if self._is_comment(line)], lines[end:]
        self._diff_lines = frozenset(diff)
        self._status_size, self._lines, self._read = len(status), status + diff, 0

    @property
    def is_behind(self) -> bool:
        return self._read < len(self._lines)

    @property
    def is_at_subject(self) -> bool:
        """Git drops the comments and empty lines above it."""
        document = self._document
        above = islice(document.lines, document.cursor.row)
        is_first = all(self._is_comment(line) or not line.strip() for line in above)
        return is_first and self.is_message(document.line)

    def is_message(self, line: str) -> bool:
        return not (self._is_comment(line) or (line and line in self._diff_lines))

    def message_lines(self) -> list[str]:
        # The diff may be huge, so it is left out without a call for each line.
        others = filterfalse(self._diff_lines.__contains__, self._document.lines)
        return list(filter(self.is_message, others))

    def rewind(self) -> None:
        self._read = 0

    def read_into(self, cache: DocumentCache, room: int) -> None:
        """About `room` more characters."""
        names: Counter[str] = Counter()
        while self.is_behind and room > 0:
            line = self._lines[self._read][:_LONGEST_LINE]
            if self._read < self._status_size:
                names.update(_file_names(line))
            elif header := _FILE_HEADER.match(line):
                names.update(_file_names(header[1]))
            elif line.startswith(("+", "-")) and not line.endswith(" /dev/null"):
                names.update(_NAME.findall(line, 1) * _CHANGED_LINE_WEIGHT)
            elif line.startswith((" ", "@@")):
                names.update(_NAME.findall(line))
            self._read += 1
            room -= len(line) + 1
        for name, times in names.items():
            if len(name) > MAX_WORD_LENGTH or _HASH.match(name):
                continue
            if not _is_plain(name) and len(name.strip("_")) > 1:
                cache.identifiers.count(name, times)
            for word in [name] if _is_plain(name) else map(str.lower, _PART.findall(name)):
                if len(word) >= _SHORTEST_WORD:
                    cache.diff_words.count(word if word.istitle() else word.lower(), times)

    def _is_comment(self, line: str) -> bool:
        return line.startswith(self._comments)


def _file_names(line: str) -> list[str]:
    """Each path, whole and by its last part. Git's own sentences have none."""
    paths = _PATH.findall(line)
    is_listed = "\t" in line  # As the files of a status are, so `Makefile` is one there.
    found = [path for path in paths if not _is_plain(path) or (is_listed and line.endswith(path))]
    return [name for path in found for name in {path, path.rpartition("/")[2]}]


def _is_plain(name: str) -> bool:
    return name.isalpha() and (name[1:].islower() or name.isupper() or len(name) == 1)
