"""What is known about the open text as a whole: its word count, and its words for the predictor.

Both follow each change. After a large one they start again, in the background.
"""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from swiftype.editing.commit_message import CommitMessage
from swiftype.editing.text.document import Change, Document
from swiftype.model.text.tokeniser import count_words

if TYPE_CHECKING:
    from swiftype.model.document_cache import DocumentCache
    from swiftype.model.predictor import Predictor

# Characters read in one go: about a millisecond, so that a key never waits long behind a batch.
_BATCH, _DIFF_BATCH = 800, 2000
# A backlog this small is read before the next suggestion, so timing cannot change what is offered.
_SMALL_BACKLOG = 20_000
# Following a larger change would hold up the key that made it.
_LARGE_CHANGE = 200_000


class TextIndex:
    def __init__(
        self, document: Document, predictor: "Predictor", commit_comments: tuple[str, ...] = ()
    ) -> None:
        """`commit_comments` start the comment lines, if the text is a commit message."""
        self._document, self._predictor = document, predictor
        self._commit = CommitMessage(document, commit_comments) if commit_comments else None
        self._start()
        document.watchers.append(self._follow)

    @property
    def is_counting(self) -> bool:
        return bool(self._uncounted)

    @property
    def is_behind(self) -> bool:
        return bool(self._uncounted or self._unread or (self._commit and self._commit.is_behind))

    def close(self) -> None:
        self._document.watchers.remove(self._follow)

    def cache(self) -> "DocumentCache":
        """The words and phrases of every line but the cursor's, as far as they have been read."""
        self._leave_out(self._document.line)
        if self._backlog <= _SMALL_BACKLOG:
            self._read(_SMALL_BACKLOG)
        self._cache.is_at_subject = bool(self._commit and self._commit.is_at_subject)
        return self._cache

    def catch_up(self) -> None:
        """Do one batch of what is left to do."""
        self._leave_out(self._document.line)
        if self._uncounted:
            self._count(_SMALL_BACKLOG)
        elif self._unread:
            self._read(_BATCH)
        elif self._commit:
            self._commit.read_into(self._cache, _DIFF_BATCH)

    def _start(self) -> None:
        self.words = 0
        self._cache = self._predictor.new_document()
        self._uncounted: list[str] = []
        # The cursor's line stays out of the cache, or half-typed words would offer themselves.
        self._line_left_out = ""
        for line in self._document.lines:
            if len(line) > _BATCH:
                self._uncounted.extend(_pieces(line))
            elif line:
                self._uncounted.append(line)
        unread = self._uncounted
        if self._commit:
            self._commit.rewind()
            self._commit.read_into(self._cache, _SMALL_BACKLOG)
            unread = [piece for line in self._commit.message_lines() for piece in _pieces(line)]
        self._unread = Counter(unread)
        self._backlog = sum(map(len, unread))
        self._count(_SMALL_BACKLOG)

    def _count(self, room: int) -> None:
        while self._uncounted and room > 0:
            piece = self._uncounted.pop()
            self.words += count_words(piece)
            room -= len(piece)

    def _read(self, room: int) -> None:
        while self._unread and room > 0:
            piece, times = self._unread.popitem()
            if times > 1:
                self._unread[piece] = times - 1
            self._cache.add(piece)
            self._backlog -= len(piece)
            room -= len(piece)

    def _follow(self, change: Change, old_lines: list[str]) -> None:
        if sum(map(len, change.removed.lines + change.inserted.lines)) > _LARGE_CHANGE:
            self._start()
            return
        row, column = change.start
        new_lines = self._document.lines[row : row + len(change.inserted.lines)]
        if old_lines == [self._line_left_out] and len(new_lines) == 1:
            self._line_left_out = new_lines[0]  # Typing, which must not cost more in a long line.
        else:
            self._leave_out("")
            for line in old_lines:
                self._remove(line)
            for line in new_lines:
                self._add(line)

        # Words never span a space, so only the text between the nearest two needs a recount.
        head = old_lines[0][old_lines[0].rfind(" ", 0, column) + 1 : column]
        tail = old_lines[-1][change.removed.end_from(change.start).column :].partition(" ")[0]
        self.words -= count_words(head + change.removed.plain() + tail)
        self.words += count_words(head + change.inserted.plain() + tail)

    def _leave_out(self, line: str) -> None:
        if line != self._line_left_out:
            self._add(self._line_left_out)
            self._remove(line)
            self._line_left_out = line

    def _add(self, line: str) -> None:
        if self._is_prose(line):
            self._unread.update(_pieces(line))
            self._backlog += len(line)

    def _is_prose(self, line: str) -> bool:
        return self._commit is None or self._commit.is_message(line)

    def _remove(self, line: str) -> None:
        for piece in _pieces(line) if self._is_prose(line) else ():
            if piece not in self._unread:
                self._cache.remove(piece)
                continue
            self._backlog -= len(piece)
            self._unread[piece] -= 1
            if not self._unread[piece]:
                del self._unread[piece]


def _pieces(line: str) -> Iterator[str]:
    """The line, cut at spaces into pieces of about one batch."""
    start = 0
    while start < len(line):
        end = line.find(" ", start + _BATCH) + 1 or len(line)
        yield line[start:end]
        start = end
