"""The same tasks on a Dask cluster. Its workers must reach the work folder by the same path."""

import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from functools import lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm import get_address_host_port

from swiftype.build.run.work_files import load, save
from swiftype.model.errors import OptionError, SwiftypeError

_TIMEOUT_SECONDS = 15


class Cluster:
    is_local = False

    def __init__(self, address: str, folder: Path) -> None:
        self._folder = folder
        self._running: set[Future[Any]] = set()
        _check_address(address)
        try:
            self._client: Any = Client(address, timeout=_TIMEOUT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SwiftypeError(f"cannot reach the Dask scheduler {address}: {error}") from None
        try:
            self._check_workers(address)
        except BaseException:
            self._client.close()
            raise
        self.workers: int = sum(self._client.nthreads().values())
        self._executor = self._client.get_executor(pure=False)

    def submitter(self, task: Callable[[Any], Any]) -> Callable[[Any], Callable[[], Any]]:
        # A task holds arrays as long as the vocabulary: each worker reads them once.
        path = self._folder / f"task-{secrets.token_hex(8)}"
        save(path, task)

        def submit(item: Any) -> Callable[[], Any]:
            # Not as an argument, or Dask would search every piece of a batch for other tasks.
            future = self._executor.submit(partial(_run, path, item))
            self._running = {each for each in self._running if not each.done()} | {future}
            return partial(_result, future)

        return submit

    def close(self) -> None:
        # A task that is under way would write into the folder while that is being removed.
        wait(self._running, _TIMEOUT_SECONDS)
        self._client.close()

    def _check_workers(self, address: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_TIMEOUT_SECONDS)
            answers = self._client.run(_describe_worker, self._folder)
        except TimeoutError:
            raise SwiftypeError(f"the Dask scheduler {address} has no workers") from None
        except ImportError:
            raise SwiftypeError("swiftype is not installed on every Dask worker") from None
        for worker, (theirs, has_folder) in answers.items():
            if theirs != _versions():
                raise SwiftypeError(f"the worker {worker} has {theirs}, not {_versions()}")
            if not has_folder:
                raise SwiftypeError(
                    f"the worker {worker} cannot reach {self._folder.parent}; see --work-dir"
                )


def _check_address(address: str) -> None:
    """Given a malformed one, Dask's client waits half a minute and then prints tracebacks."""
    try:
        _, port = get_address_host_port(address)
    except ValueError:
        port = 0
    if not 0 < port < 1 << 16:
        raise OptionError(f"--scheduler must be an address such as tcp://HOST:8786, not {address}")


_task_at = lru_cache(maxsize=1)(load)


def _run(task_path: Path, item: Any) -> Any:
    return _task_at(task_path)(item)


def _versions() -> str:
    return ", ".join(f"{name} {version(name)}" for name in ("swiftype", "zstandard"))


def _describe_worker(folder: Path) -> tuple[str, bool]:
    try:
        save(folder / "reached", None)
    except OSError:
        return _versions(), False
    return _versions(), True


def _result(future: Future[Any]) -> Any:
    try:
        return future.result()
    except CancelledError:
        raise SwiftypeError("the Dask scheduler went away") from None
    except KilledWorker:
        raise SwiftypeError("a task keeps ending its worker: is memory short?") from None
