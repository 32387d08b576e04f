"""The ceiling on a build's memory, and how much of it is left for tasks."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from swiftype.model.errors import OptionError, SwiftypeError

LEAST_CEILING = 250_000_000
_LIBRARIES = 130_000_000  # Python, numpy and Arrow, and what their allocators hold back.
_ASSUMED_MACHINE = 8_000_000_000
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class MemoryBudget:
    def __init__(self, ceiling: int | None) -> None:
        if ceiling is not None and ceiling < LEAST_CEILING:
            raise OptionError(f"--memory must be at least {LEAST_CEILING // 10**6}MB")
        self.ceiling = ceiling or max(_machine_memory() // 2, LEAST_CEILING)
        self._held = _LIBRARIES

    @property
    def room(self) -> int:
        return self.ceiling - self._held

    def hold(self, size: int, peak: int, what: str) -> None:
        """Set `size` aside for the rest of the build, after needing `peak` for a while."""
        self._held = _LIBRARIES + size
        self.require(peak - size, what)

    def require(self, size: int, what: str) -> None:
        if size > self.room:
            needed = -(-(self._held + size) // 10**7) * 10
            raise SwiftypeError(f"{what} needs --memory {needed}MB or more")


@contextmanager
def one_allocator() -> Iterator[None]:
    """Arrow's own allocator would hold back a third as much again, which numpy cannot use."""
    import pyarrow as pa

    usual = pa.default_memory_pool()
    pa.set_memory_pool(pa.system_memory_pool())
    try:
        yield
    finally:
        pa.set_memory_pool(usual)


def give_back_freed_memory() -> None:
    """Each thread's allocator keeps what it freed, which the next stage's threads cannot use."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Only glibc has it.
            ctypes.CDLL(None).malloc_trim(0)


def _machine_memory() -> int:
    limits = [_ASSUMED_MACHINE]
    with suppress(AttributeError, ValueError, OSError):  # Windows has no sysconf.
        limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # No container, or "max".
            limits.append(int(Path(path).read_text()))
    return min(limits)
