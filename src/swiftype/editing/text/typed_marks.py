"""Which characters of a document the user typed, as opposed to opened or pasted."""

from collections.abc import Iterator

from swiftype.editing.text.buffer import Fragment
from swiftype.editing.text.document import Change, Document

Marks = list[bytes]  # For each line, a 1 for each typed character. Zeros at its end are left off.


class TypedMarks:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._marks: Marks = []
        # What left the text, so that undo and redo bring its marks back. They reuse the fragments.
        self._removed: dict[int, tuple[Fragment, Marks]] = {}
        self.clear()
        document.watchers.append(self._follow)

    def clear(self) -> None:
        self._marks = [b""] * len(self._document.lines)
        self._removed.clear()

    def __bool__(self) -> bool:
        return any(self._marks)

    def lines(self) -> Iterator[tuple[str, bytes]]:
        return zip(self._document.lines, self._marks, strict=True)

    def _follow(self, change: Change, old_lines: list[str]) -> None:
        row, column = change.start
        last, end = change.removed.end_from(change.start)
        old = self._marks[row : last + 1]
        head, tail = old[0][:column].ljust(column, b"\0"), old[-1][end:]
        old[-1] = old[-1][:end]
        old[0] = old[0][column:]
        if any(old):
            self._removed[id(change.removed)] = change.removed, old
        inserted = zip(self._of_inserted(change, old), change.inserted.lines, strict=True)
        new = [marks.ljust(len(line), b"\0") for marks, line in inserted]
        new[0] = head + new[0]
        new[-1] += tail
        self._marks[row : last + 1] = [marks.rstrip(b"\0") for marks in new]

    def _of_inserted(self, change: Change, old: Marks) -> Marks:
        lines = change.inserted.lines
        if change.origin in ("typed", "accepted"):
            return [b"\1" * len(line) for line in lines]
        if change.origin in ("undone", "redone") and id(change.inserted) in self._removed:
            return self._removed[id(change.inserted)][1]
        if change.origin == "command" and any(old) and _only_rewraps(change):
            carried = (
                any(marks[at : at + 1])
                for line, marks in zip(change.removed.lines, old, strict=True)
                for at, character in enumerate(line)
                if not character.isspace()
            )
            return [bytes(not c.isspace() and next(carried) for c in line) for line in lines]
        return [b""] * len(lines)


def _only_rewraps(change: Change) -> bool:
    return "".join(change.removed.plain().split()) == "".join(change.inserted.plain().split())
