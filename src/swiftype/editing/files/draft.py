"""A document together with the places where it is kept: its file and its recovery copy."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from swiftype.editing.files.copies import RecoveryCopy, all_copies, has_memory_storage
from swiftype.editing.files.recovery import RecoveryWriter
from swiftype.editing.files.restored import RestoredCopy
from swiftype.editing.files.text_file import FileError, TextFile, is_restricted
from swiftype.editing.text.buffer import Fragment, Position
from swiftype.editing.text.document import Change, Document
from swiftype.support.privacy import holds_key, is_private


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
        self.recovery = None if self.is_private else RecoveryWriter(file.path)
        self._saved = self._kept = self.document.revision
        self._restored: list[RestoredCopy] = []
        # Whether text came from a file that not everyone may read.
        self._is_restricted = is_restricted(file.path)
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

    def copies_left_behind(self) -> list[RecoveryCopy]:
        """Of any file, the newest first. `--private` sees only those that never reached a disk."""
        self._put_back_copies(but=self._restored_in_use())
        found = all_copies(on_disk=not self.asked_private)
        return [copy for copy in found if not copy.is_in_use]

    def restore(self, copy: RecoveryCopy, text: str) -> None:
        """Put the text of `copy` in the place of this one."""
        document, path, fragment = self.document, self.file.path, Fragment.of(text)
        if copy.is_private_in(path):
            self._become_private()
        if copy.origin and not copy.is_of(path):
            self._is_restricted |= is_restricted(copy.origin, if_missing=True)
        document.replace(Position(0, 0), document.buffer.end, fragment, "command")
        self._restored.append(RestoredCopy(copy, fragment, document.revision))
        self.keep_safe()

    def erase_restored_copy(self) -> None:
        """The text is now safe elsewhere. A copy that was undone or replaced by another is not."""
        if restored := self._restored_in_use():
            restored.erase(for_good=True)
        for each in self._restored:
            each.revision = None

    def save(self, target: TextFile) -> None:
        """Write to `target`. It becomes the draft's file, unless the text is bound for a pipe."""
        is_private_name = target is not self.file and is_private(target.path)
        self._is_restricted |= is_restricted(self.file.path)
        self._put_back_copies(but=self._restored_in_use())
        self._write(target, self.is_private or is_private_name)
        self.document.end_step()
        self.erase_restored_copy()
        if is_private_name:
            self.uses_personal_words = False
            self._become_private()
        if self.is_piped:
            return
        self._saved = self.document.revision
        self.keep_safe()
        if target is not self.file:
            self._stop_keeping()
            self.file = target
            self.recovery = None if self.is_private else RecoveryWriter(target.path)

    def keep_safe(self) -> None:
        """Bring the recovery copy up to date. It exists only while there is unsaved text."""
        self._kept = self.document.revision
        restored = self._restored_in_use() if self.is_modified else None
        if not self._put_back_copies(but=restored):
            return
        is_held = restored is not None and restored.hold()
        if not self.recovery:
            return
        if not self.is_modified:
            self.recovery.discard()
            return
        text = self.document.buffer.whole()
        # The file stays half written until the next save.
        is_torn = bool(restored and restored.copy.is_of_a_save and self._is_own(restored.copy))
        if restored and is_held:
            with suppress(OSError):
                self.recovery.keep_now(text, is_of_a_save=is_torn)
                restored.erase(for_good=False)
                return
        self.recovery.keep(text, is_of_a_save=is_torn)

    def close(self, *, keep_unsaved: bool) -> None:
        restored = self._restored_in_use()
        if keep_unsaved:
            self.keep_safe()
            if self.recovery:
                self.recovery.close()
                self.recovery = None
        else:
            # The user was asked about this text's changes, and not about another file's.
            if restored and self.is_modified and self._is_own(restored.copy):
                restored.erase(for_good=True)
            self._stop_keeping()
        for each in self._restored:
            each.release()
        self._restored.clear()

    def _is_own(self, copy: RecoveryCopy) -> bool:
        return copy.is_of(self.file.path) and not (self.is_piped and self.file.text)

    def _restored_in_use(self) -> RestoredCopy | None:
        """The copy that the present text was made from."""
        for each in reversed(self._restored):
            if each.revision is not None and self.document.descends_from(each.revision):
                return each
        return None

    def _put_back_copies(self, *, but: RestoredCopy | None = None) -> bool:
        """If this fails, the editor's own copy is all that is left of one, and has to stay."""
        try:
            for each in self._restored:
                if each is not but:
                    each.put_back()
        except OSError as error:
            if self.recovery:
                self.recovery.failure = error
            return False
        return True

    def _stop_keeping(self) -> None:
        are_back = self._put_back_copies()
        if self.recovery:
            if are_back:
                self.recovery.discard()
            self.recovery.close()
            self.recovery = None

    def _write(self, target: TextFile, is_secret: bool) -> None:
        extras: list[RecoveryWriter] = []
        back_up = partial(self._back_up, target, is_secret, extras)
        is_whole = False
        try:
            target.save(
                self.contents,
                is_private=is_secret,
                is_restricted=self._is_restricted,
                back_up=back_up,
            )
            is_whole = True
        except FileError as error:
            is_whole = not error.damaged_the_file
            raise
        finally:
            for recovery in extras:
                if is_whole:
                    recovery.discard()
                recovery.close()

    def _back_up(self, target: TextFile, is_secret: bool, extras: list[RecoveryWriter]) -> None:
        """Before a write in place: on disk unless the text is secret, and else in memory."""
        choices = []
        if self.recovery and target is self.file:
            choices.append(self.recovery)
        elif not is_secret:
            extras.append(RecoveryWriter(target.path))
        if has_memory_storage():
            extras.append(RecoveryWriter(target.path, in_memory=True))
        failures = []
        for recovery in choices + extras:
            try:
                recovery.keep_now(self.document.buffer.whole(), is_of_a_save=True)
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
        self._stop_keeping()
