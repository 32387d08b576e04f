"""A document together with the places where it is kept: its file and its recovery copy."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from swiftype.model.privacy import holds_key, is_private
from swiftype.tui.files.copies import Copy, all_copies, has_memory_storage
from swiftype.tui.files.recovery import Recovery
from swiftype.tui.files.text_file import FileError, TextFile
from swiftype.tui.text.buffer import Fragment, Position
from swiftype.tui.text.document import Change, Document


class Draft:
    def __init__(self, file: TextFile, *, private: bool = False, is_piped: bool = False) -> None:
        self.file = file
        self.document = Document(file.text)
        self.is_piped = is_piped
        self.asked_private = private
        self.uses_personal_words = not (private or is_private(file.path, file.text))
        # Piped input has no name to judge it by, and may be a decrypted vault.
        self.is_private = (
            not self.uses_personal_words
            or (is_piped and bool(file.text.strip()))
            or any(map(holds_key, self.document.lines))
        )
        self.recovery = None if self.is_private else Recovery(file.path)
        self._saved = self._kept = self.document.revision
        # Copies that go once the text is saved, by the revision that brought each in.
        self._restored: dict[int, Copy] = {}
        self.document.watchers.append(self._watch_for_a_key)

    @classmethod
    def open(cls, path: Path, *, private: bool = False) -> Self:
        try:
            return cls(TextFile.open(path), private=private)
        except FileError:
            # A save that was cut short may have stopped in the middle of a character.
            if not any(c.is_of_a_save and c.is_of(path) for c in all_copies(on_disk=not private)):
                raise
            return cls(TextFile.open(path, keep_stray_bytes=True), private=private)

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

    def copies_left_behind(self) -> list[Copy]:
        """Of any file, the newest first. `--private` sees only those that never reached a disk."""
        found = all_copies(on_disk=not self.asked_private)
        return [copy for copy in found if not copy.is_in_use]

    def restore(self, copy: Copy, text: str) -> None:
        """Put the text of `copy` in the place of this one."""
        document = self.document
        if copy.is_private:
            self._become_private()
        document.replace(Position(0, 0), document.buffer.end, Fragment.of(text), "command")
        if self.recovery and copy.is_of(self.file.path):
            self.keep_safe(in_place_of=copy)
        else:
            self._restored[document.revision] = copy

    def erase_restored_copies(self) -> None:
        """The text is now safe elsewhere. A copy whose restoring was undone is not."""
        for revision, copy in self._restored.items():
            if self.document.descends_from(revision):
                with suppress(OSError):
                    copy.erase()

    def save(self, target: TextFile) -> None:
        """Write to `target`. It becomes the draft's file, unless the text is bound for a pipe."""
        is_private_name = target is not self.file and is_private(target.path)
        self._write(target, self.is_private or is_private_name)
        self.document.end_step()
        self.erase_restored_copies()
        if is_private_name:
            self.uses_personal_words = False
            self._become_private()
        if self.is_piped:
            return
        self._saved = self.document.revision
        self.keep_safe()
        if target is not self.file:
            self.close(keep_unsaved=False)
            self.file = target
            self.recovery = None if self.is_private else Recovery(target.path)

    def keep_safe(self, in_place_of: Copy | None = None) -> None:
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

    def _write(self, target: TextFile, is_secret: bool) -> None:
        extra_copies: list[Recovery] = []
        back_up = partial(self._back_up, target, is_secret, extra_copies)
        is_whole = False
        try:
            target.save(self.contents, is_private=is_secret, back_up=back_up)
            is_whole = True
        except FileError as error:
            is_whole = not error.damaged_the_file
            raise
        finally:
            for recovery in extra_copies:
                if is_whole:
                    recovery.discard()
                recovery.close()

    def _back_up(self, target: TextFile, is_secret: bool, extra_copies: list[Recovery]) -> None:
        """Before a write in place: on disk unless the text is secret, and else in memory."""
        choices = []
        if self.recovery and target is self.file:
            choices.append(self.recovery)
        elif not is_secret:
            extra_copies.append(Recovery(target.path))
        if has_memory_storage():
            extra_copies.append(Recovery(target.path, in_memory=True))
        failures = []
        for recovery in choices + extra_copies:
            try:
                recovery.keep_for_a_save(self.document.buffer.whole())
                return
            except OSError as error:
                failures.append(error)
        if failures:
            reason = f"no recovery copy can be written ({failures[0].strerror})"
            raise OSError(failures[0].errno, reason)

    def _watch_for_a_key(self, change: Change, old_lines: list[str]) -> None:
        if self.is_private:
            return
        # The first line whole too, for a key that is typed or comes in pieces.
        if any(map(holds_key, (self.document.lines[change.start.row], *change.inserted.lines))):
            self._become_private()

    def _become_private(self) -> None:
        """For good, since undo can bring back what is deleted."""
        self.is_private = True
        self.close(keep_unsaved=False)
