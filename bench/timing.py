"""Timing whole commands."""

import os
import statistics
import subprocess
import sys
import time

SWIFTYPE = [sys.executable, "-m", "swiftype"]


def run(*command: object) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9


def side_by_side(*commands: list[object], times: int = 11) -> list[float]:
    """Each command's median seconds. They take turns, so that all meet the same machine."""
    rounds = [[run(*command)[0] for command in commands] for _ in range(times)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]
