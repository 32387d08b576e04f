"""The output appears whole or not at all, and replaces nothing but a model."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import lmdb

from swiftype.model.errors import SwiftypeError
from swiftype.model.store.seal import is_model


@contextmanager
def new_model_file(output: Path) -> Iterator[Path]:
    """A path to write to. If all goes well, that file takes the place of `output`."""
    target = Path(os.path.realpath(output))  # A link to a model stays a link.
    try:
        _check_replaceable(output)
        if not target.parent.is_dir():
            raise SwiftypeError(f"{output}: the folder {output.parent} does not exist")
        with TemporaryDirectory(prefix=".swiftype-", dir=target.parent) as folder:
            draft = Path(folder, "model")
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            _check_replaceable(output)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except (OSError, lmdb.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SwiftypeError(f"cannot build {output}: {reason}") from None


def _check_replaceable(output: Path) -> None:
    if output.exists() and not is_model(output):
        raise SwiftypeError(f"{output} exists and is not a swiftype model; it is left as it is")
