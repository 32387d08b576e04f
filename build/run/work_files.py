"""The files in which tasks hand their results to one another."""

import pickle
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole, so a task that a cluster runs twice does no harm.

    It need not outlive a crash, so it does without the folder, lock and sync of `replacing`.
    """
    draft = path.with_name(f"draft-{secrets.token_hex(8)}")
    with draft.open("wb") as file:
        yield file
    draft.replace(path)


def save(path: Path, value: Any) -> None:
    with writing(path) as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def load(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)
