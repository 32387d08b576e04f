"""A model's file, open for reading, that notices when another program writes over it."""

import os
import sys
import weakref
from pathlib import Path

from swiftype.model.errors import ModelChangedError, ModelError
from swiftype.model.ngram.store import seal


class ModelFile:
    """It stays the same file if its name is given to another. Not thread-safe."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise ModelError(f"{path}: not a swiftype model")
        self._file = path.open("rb", buffering=0)
        self.close = weakref.finalize(self, self._file.close)
        self._stamp = self._stamp_now()
        self._seal = seal.check_seal(path, self._read, self._stamp[0])

    def read(self, offset: int, size: int) -> bytes:
        """Bytes of the model that was opened, or an error."""
        while True:
            data = self._read(offset, size)
            # Afterwards, since a write moves the file's times before it changes its bytes.
            if self.is_untouched():
                return data

    def is_untouched(self) -> bool:
        """False, once, after a harmless change such as `touch`. Any other change raises."""
        if (stamp := self._stamp_now()) == self._stamp:
            return True
        try:
            seal.check_seal(self.path, self._read, stamp[0], expected=self._seal)
        except ModelError:
            problem = f"{self.path.name} was overwritten while in use; open the model again"
            raise ModelChangedError(problem) from None
        self._stamp = stamp
        return False

    def _stamp_now(self) -> tuple[int, int, int]:
        status = os.fstat(self._file.fileno())
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _read(self, offset: int, size: int) -> bytes:
        if sys.platform == "win32":
            self._file.seek(offset)
            return self._file.read(size)
        return os.pread(self._file.fileno(), size, offset)  # A forked process shares the position.
