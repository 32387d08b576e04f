"""How a long job tells of its progress."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str
    fraction: float  # From 0 to 1.


OnProgress = Callable[[Progress], None]  # Raising from it cancels the job.


def ignore_progress(_: Progress) -> None:
    pass
