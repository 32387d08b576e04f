"""Where tasks run and what they hand to one another: files in one folder."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Progress(NamedTuple):
    stage: str
    fraction: float  # Of the whole job, from 0 to 1.


OnProgress = Callable[[Progress], None]


class Stage(NamedTuple):
    """A step of the job, and the part of the progress bar that it covers."""

    name: str
    start: float
    end: float


def save(path: Path, value: Any) -> None:
    with path.open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def load(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)


class Workspace:
    """Tasks are functions of small values and files, so any executor gives the same result."""

    def __init__(
        self, folder: Path, executor: Executor, workers: int, on_progress: OnProgress | None
    ) -> None:
        self.folder = folder
        self._executor = executor
        self._workers = workers
        self._on_progress = on_progress

    def report(self, stage: Stage, fraction: float) -> None:
        if self._on_progress:
            done = stage.start + (stage.end - stage.start) * fraction
            self._on_progress(Progress(stage.name, done))

    def stream(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Results in order. Few items are under way at once, which bounds memory."""
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(self._executor.submit(task, item))
            if len(running) > self._workers + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def run(
        self, stage: Stage, task: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        self.report(stage, 0)
        for done, result in enumerate(self.stream(task, items), 1):
            self.report(stage, done / len(items))
            yield result

    def remove(self, pattern: str) -> None:
        for path in self.folder.glob(pattern):
            path.unlink()


@contextmanager
def open_workspace(parent: Path | None, on_progress: OnProgress | None) -> Iterator[Workspace]:
    """Threads do: numpy, Arrow and Zstandard let go of the interpreter while they work."""
    workers = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(workers or 1, 8)
    with TemporaryDirectory(prefix=".swiftype-", dir=parent) as folder:
        executor = ThreadPoolExecutor(workers)
        try:
            yield Workspace(Path(folder), executor, workers, on_progress)
        finally:
            executor.shutdown(cancel_futures=True)
