"""The output appears whole or not at all, and replaces nothing but a file of its own kind."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import lmdb

from swiftype.model.errors import SwiftypeError
from swiftype.model.ngram.store.seal import is_model
from swiftype.support.access import readers_of
from swiftype.support.whole_files import replacing

_MODEL = "a swiftype model"
_Test = Callable[[Path], bool]


@contextmanager
def new_file(
    output: Path, sources: Iterable[Path], kind: str = _MODEL, is_of_kind: _Test = is_model
) -> Iterator[Path]:
    """A path to write to. If all goes well, that file takes the place of `output`.

    It is no more readable than `sources`, which may be filled in while it is written.
    """
    target = Path(os.path.realpath(output))  # A link to a model stays a link.

    def check_again_and_set_mode(draft: Path) -> None:
        check_path(output, kind, is_of_kind)
        if target.exists():
            shutil.copymode(target, draft)
        readers_of(sources, target).limit(draft)

    try:
        check_path(output, kind, is_of_kind)
        with replacing(target, check_again_and_set_mode) as draft:
            yield draft
    except (OSError, lmdb.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SwiftypeError(f"cannot build {output}: {reason}") from None


def check_path(output: Path, kind: str = _MODEL, is_of_kind: _Test = is_model) -> None:
    """Refuse to replace a file of another kind. A long job can ask before it starts."""
    if output.exists() and not is_of_kind(output):
        raise SwiftypeError(f"{output} exists and is not {kind}; it is left as it is")
    if not Path(os.path.realpath(output)).parent.is_dir():
        raise SwiftypeError(f"{output}: the folder {output.parent} does not exist")
