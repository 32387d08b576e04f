"""A recovery copy whose text has been put into the editor."""

import os
from contextlib import suppress
from typing import IO

from swiftype.editing.files import copies
from swiftype.editing.files.text_file import to_bytes
from swiftype.editing.text.buffer import Fragment
from swiftype.support.whole_files import write_whole


class RestoredCopy:
    """While its text is in the editor, it is locked, or the editor's own copy has replaced it."""

    def __init__(self, copy: copies.RecoveryCopy, text: Fragment, revision: int) -> None:
        self.copy = copy
        # The one that brought the text in. None once a save has gone ahead without it.
        self.revision: int | None = revision
        self._text = text
        self._lock: IO[bytes] | None = None
        self._is_replaced = False

    def hold(self) -> bool:
        """False if it is gone, or another editor has it."""
        if self._lock is None and self.copy.location.exists():
            with suppress(OSError):
                self._lock = copies.take_lock(self.copy.location, wait=False)
        return self._lock is not None

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def erase(self, *, for_good: bool) -> None:
        if self.hold():
            self.release()
            self._is_replaced = True
            with suppress(OSError):
                self.copy.erase()
        if for_good:
            self._is_replaced, self.revision = False, None

    def put_back(self) -> None:
        """Leave it as it was found."""
        self.release()
        if not self._is_replaced:
            return
        copy = self.copy
        with copies.take_lock(copy.location):
            if copy.has_label:
                copies.write_label(copy.location, copy.origin, copy.is_of_a_save)
            write_whole(copy.location, to_bytes(self._text.exact()), mode=0o600)
            self._is_replaced = False
            os.utime(copy.location, (copy.written, copy.written))
