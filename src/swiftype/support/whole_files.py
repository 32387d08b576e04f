"""Files that appear whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from swiftype.support.work_folders import work_folder


@contextmanager
def replacing(target: Path, last_step: Callable[[Path], None] = lambda _: None) -> Iterator[Path]:
    """A draft to write, alone in a hidden folder. If all goes well, it becomes `target`.

    `last_step` gets the draft once that is on the disk, and can still raise to keep the old file.
    """
    with work_folder(target.parent) as folder:
        draft = folder / "draft"
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        last_step(draft)
        draft.replace(target)
