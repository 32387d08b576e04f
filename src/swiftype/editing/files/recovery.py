"""Keeping a copy of unsaved text, for when the editor is killed or the terminal closes."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

from swiftype.editing.files import copies
from swiftype.editing.files.text_file import to_bytes
from swiftype.editing.text.buffer import Fragment
from swiftype.support.whole_files import write_whole


class RecoveryWriter:
    """One editor's own copy of one text."""

    def __init__(self, path: Path | None, *, in_memory: bool = False) -> None:
        self._path = path
        self._location = copies.new_location(path, in_memory=in_memory)
        self._lock: IO[bytes] | None = None
        # What the label says; None while there is no label.
        self._is_of_a_save: bool | None = None
        self.failure: OSError | None = None
        self._failure_was_told = False
        # One thread: typing never waits for the disk, and writes keep their order.
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._waiting: Future[None] | None = None

    def new_failure(self) -> OSError | None:
        """Why a copy could not be written. It is told once."""
        if self._failure_was_told or self.failure is None:
            return None
        self._failure_was_told = True
        return self.failure

    def keep(self, text: Fragment, *, is_of_a_save: bool) -> None:
        def write() -> None:
            try:
                self._write(text, is_of_a_save=is_of_a_save)
            except OSError as error:
                self.failure = error

        self._drop_waiting_write()
        self._waiting = self._writer.submit(write)

    def keep_now(self, text: Fragment, *, is_of_a_save: bool) -> None:
        """Returns once the copy is synced, and raises if it is not."""
        self._drop_waiting_write()
        self._writer.submit(self._write, text, is_of_a_save=is_of_a_save).result()

    def discard(self) -> None:
        self._drop_waiting_write()
        self._writer.submit(self._remove)

    def close(self) -> None:
        """Finish writing. A copy that was not discarded stays for the next start."""
        self._writer.shutdown()
        self._unlock()

    def _drop_waiting_write(self) -> None:
        """With a large text or a slow disk, writes would pile up."""
        if self._waiting:
            self._waiting.cancel()

    def _write(self, text: Fragment, *, is_of_a_save: bool) -> None:
        if self._lock is None:
            self._lock = copies.take_lock(self._location)
        if self._is_of_a_save != is_of_a_save:
            copies.write_label(self._location, self._path, is_of_a_save)
            self._is_of_a_save = is_of_a_save
        write_whole(self._location, to_bytes(text.exact()), mode=0o600)

    def _remove(self) -> None:
        if self._lock:
            self._unlock()
            self._is_of_a_save = None
            with suppress(OSError):
                copies.remove_copy(self._location)

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
