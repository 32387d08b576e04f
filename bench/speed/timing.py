"""Timing whole commands."""

import os
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryFile

SWIFTYPE = [sys.executable, "-m", "swiftype"]


def run(*command: object) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    began = time.perf_counter()
    with TemporaryFile("w+") as errors:
        words = list(map(str, command))
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(words)} failed:\n{errors.read()}")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9


def side_by_side(*commands: list[object], times: int = 11) -> list[float]:
    """Each command's median seconds. They take turns, so that all meet the same machine."""
    rounds = [[run(*command)[0] for command in commands] for _ in range(times)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]
