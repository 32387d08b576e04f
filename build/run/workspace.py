"""Where tasks run and what they hand to one another: files in one folder."""

import os
import pickle
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol, TypeVar

from swiftype.build.run.memory import MemoryBudget, give_back_freed_memory, one_allocator
from swiftype.model.errors import SwiftypeError
from swiftype.support import work_folders
from swiftype.support.paths import user_path
from swiftype.support.progress import OnProgress, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
_MOST_CORES = 8


class Stage(NamedTuple):
    """A step of the job, and the part of the progress bar that it covers."""

    name: str
    start: float
    end: float


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole, so a task that a cluster runs twice does no harm."""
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


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES)


class Runner(Protocol):
    workers: int
    is_local: bool  # Whether tasks use this process's memory.

    def starter(self, task: Callable[[Item], Result]) -> Callable[[Item], Future[Result]]: ...
    def close(self) -> None: ...


class Threads:
    """Threads do: numpy, Arrow and Zstandard let go of the interpreter while they work."""

    is_local = True

    def __init__(self) -> None:
        self.workers = usable_cores()
        self._executor = ThreadPoolExecutor(self.workers)

    def starter(self, task: Callable[[Item], Result]) -> Callable[[Item], Future[Result]]:
        return lambda item: self._executor.submit(task, item)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class Workspace:
    """Tasks are functions of small values and files, so any runner gives the same result."""

    def __init__(
        self, folder: Path, runner: Runner, budget: MemoryBudget, on_progress: OnProgress | None
    ) -> None:
        self.folder = folder
        self.budget = budget
        self.workers = runner.workers
        self._runner = runner
        self._on_progress = on_progress

    def report(self, stage: Stage, fraction: float) -> None:
        if self._on_progress:
            done = stage.start + (stage.end - stage.start) * fraction
            self._on_progress(Progress(stage.name, done))

    def require(self, task_memory: int) -> None:
        if self._runner.is_local:
            self.budget.require(task_memory, "this text")

    def stream(
        self, task: Callable[[Item], Result], items: Iterable[Item], memory: Callable[[Item], int]
    ) -> Iterator[Result]:
        """Results in order. As many items are under way as the budget has `memory` for."""
        give_back_freed_memory()
        start = self._runner.starter(task)
        running: deque[tuple[Future[Result], int]] = deque()
        for item in items:
            needed = memory(item) if self._runner.is_local else 0
            self.require(needed)
            while running and (
                len(running) > self.workers + 1
                or needed + sum(size for _, size in running) > self.budget.room
            ):
                yield running.popleft()[0].result()
            running.append((start(item), needed))
            # With little room the allocators' leftovers matter, and the time to return them less.
            if needed * 2 * self.workers > self.budget.room:
                give_back_freed_memory()
        while running:
            yield running.popleft()[0].result()
        give_back_freed_memory()

    def run(
        self,
        stage: Stage,
        task: Callable[[Item], Result],
        items: Sequence[Item],
        memory: Callable[[Item], int],
    ) -> Iterator[Result]:
        self.report(stage, 0)
        for done, result in enumerate(self.stream(task, items, memory), 1):
            self.report(stage, done / len(items))
            yield result

    def remove(self, pattern: str) -> None:
        for path in self.folder.glob(pattern):
            path.unlink()


@contextmanager
def work_folder(parent: str | os.PathLike[str] | None) -> Iterator[Path]:
    place = user_path(parent) if parent else None
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(work_folders.work_folder(place))
        except OSError as error:
            name = parent or "the temporary folder"
            raise SwiftypeError(f"cannot keep work files in {name}: {error.strerror}") from None
        yield folder


@contextmanager
def open_workspace(
    parent: Path | None,
    on_progress: OnProgress | None,
    memory: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Workspace]:
    budget = MemoryBudget(memory)
    with one_allocator(), work_folder(parent) as made:
        folder = made.absolute()
        with closing(_cluster(scheduler, folder) if scheduler else Threads()) as runner:
            yield Workspace(folder, runner, budget, on_progress)


def _cluster(scheduler: str, folder: Path) -> Runner:
    from swiftype.support.extras import require_extra

    require_extra("cluster", ["distributed"], "--scheduler needs")
    from swiftype.build.run.cluster import Cluster

    return Cluster(scheduler, folder)
