"""Scoring a long text on every core. Texts are independent, so the scores are the same."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import Any

from swiftype.build.run.workspace import usable_cores
from swiftype.model.evaluation import Sums, score_texts
from swiftype.model.predictor import Predictor

_GROUP_CHARACTERS = 5_000
_WORTH_PROCESSES = 4  # Groups. Fewer are scored sooner than a process starts.
_Scored = list[tuple[Sums, list[float]]]
_opened: list[Predictor] = []  # In a worker: its own predictor.


def score_on_all_cores(
    predictor: Predictor, reopen: Callable[[], Predictor], texts: Iterable[str], **options: Any
) -> Iterator[tuple[Sums, list[float]]]:
    """As `score_texts`. Each worker calls `reopen`, which must be picklable, for its predictor."""
    groups = _grouped(texts)
    first = list(islice(groups, _WORTH_PROCESSES))
    groups, cores = chain(first, groups), usable_cores()
    # The neural model has threads of its own, and is too large to load several times.
    if len(first) < _WORTH_PROCESSES or cores == 1 or predictor.neural:
        yield from score_texts(predictor, chain.from_iterable(groups), **options)
        return
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _become_worker)
    running: deque[Future[_Scored]] = deque()
    try:
        for group in groups:
            running.append(pool.submit(partial(_score, reopen, group, **options)))
            if len(running) > 2 * cores:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    except BaseException:
        for worker in multiprocessing.active_children():  # A document can take minutes.
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _grouped(texts: Iterable[str]) -> Iterator[list[str]]:
    group, characters = [], 0
    for text in texts:
        group.append(text)
        characters += len(text)
        if characters >= _GROUP_CHARACTERS:
            yield group
            group, characters = [], 0
    if group:
        yield group


def _become_worker() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _score(reopen: Callable[[], Predictor], texts: list[str], **options: Any) -> _Scored:
    if not _opened:
        _opened.append(reopen())
    return list(score_texts(_opened[0], texts, **options))
