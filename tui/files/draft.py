"""A document together with the places where it is kept: its file and its recovery copy."""

from pathlib import Path

from swiftype.model.privacy import is_private
from swiftype.tui.files.recovery import Recovery
from swiftype.tui.files.text_file import TextFile
from swiftype.tui.text.document import Document


class Draft:
    def __init__(self, file: TextFile, *, private: bool = False, is_piped: bool = False) -> None:
        self.file = file
        self.document = Document(file.text)
        self.is_piped = is_piped
        self.asked_private = private
        self.is_private = private or is_private(file.path, file.text)
        self.recovery = None if self.is_private else Recovery(file.path)
        self._saved = self._kept = self.document.revision

    @property
    def name(self) -> str:
        if self.file.path:
            return self.file.path.name
        return "pipe" if self.is_piped else "untitled"

    @property
    def is_modified(self) -> bool:
        return self.document.revision != self._saved

    @property
    def needs_keeping(self) -> bool:
        return self.recovery is not None and self._kept != self.document.revision

    @property
    def contents(self) -> str:
        return self.file.bom + self.document.text

    def save(self, target: TextFile) -> None:
        """Write to `target`. It becomes the draft's file, unless the text is bound for a pipe."""
        target.save(self.contents)
        self.document.end_step()
        if self.is_piped:
            return
        self._saved = self.document.revision
        self.keep_safe()
        if target is not self.file:
            self.close(keep_unsaved=False)
            self.file = target
            self.is_private = self.is_private or is_private(target.path)
            self.recovery = None if self.is_private else Recovery(target.path)

    def keep_safe(self, in_place_of: Path | None = None) -> None:
        """Bring the recovery copy up to date. It exists only while there is unsaved text."""
        if not self.recovery:
            return
        self._kept = self.document.revision
        if self.is_modified:
            self.recovery.keep(self.document.buffer.whole(), in_place_of=in_place_of)
        else:
            self.recovery.discard()

    def close(self, *, keep_unsaved: bool) -> None:
        if not self.recovery:
            return
        if keep_unsaved and self.is_modified:
            self.recovery.keep(self.document.buffer.whole())
        else:
            self.recovery.discard()
        self.recovery.close()
        self.recovery = None
