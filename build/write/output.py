"""The output appears whole or not at all, and replaces nothing but a file of its own kind."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import lmdb

from swiftype.model.errors import SwiftypeError
from swiftype.model.ngram.store.seal import is_model
from swiftype.support.access import readers_of
from swiftype.support.whole_files import replacing

_MODEL = "a swiftype model"


def new_model_file(output: Path, sources: Iterable[Path]) -> AbstractContextManager[Path]:
    return new_file(output, _MODEL, is_model, sources)


def check_model_path(output: Path) -> None:
    """For a job that has much to do before it starts on the model."""
    _check_path(output, _MODEL, is_model)


@contextmanager
def new_file(
    output: Path, kind: str, is_of_kind: Callable[[Path], bool], sources: Iterable[Path]
) -> Iterator[Path]:
    """A path to write to. If all goes well, that file takes the place of `output`.

    It is no more readable than `sources`, which may be filled in while it is written.
    """
    target = Path(os.path.realpath(output))  # A link to a model stays a link.

    def check_again_and_set_mode(draft: Path) -> None:
        _check_path(output, kind, is_of_kind)
        if target.exists():
            shutil.copymode(target, draft)
        readers_of(sources, target).limit(draft)

    try:
        _check_path(output, kind, is_of_kind)
        with replacing(target, check_again_and_set_mode) as draft:
            yield draft
    except (OSError, lmdb.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SwiftypeError(f"cannot build {output}: {reason}") from None


def _check_path(output: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    if output.exists() and not is_of_kind(output):
        raise SwiftypeError(f"{output} exists and is not {kind}; it is left as it is")
    if not Path(os.path.realpath(output)).parent.is_dir():
        raise SwiftypeError(f"{output}: the folder {output.parent} does not exist")
