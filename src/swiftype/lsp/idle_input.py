"""Standard input that does other work while it waits, so that the server needs no locks."""

import io
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import sleep
from typing import Any

_PAUSE_SECONDS = 0.03  # A key's messages come in a burst, which no idle work should split.
_WAKE_SECONDS = 1  # On Windows, Ctrl+C does not interrupt a wait.
_CHUNK_BYTES = 1 << 16


class IdleInput(io.RawIOBase):
    def __init__(self, descriptor: int, on_idle: Callable[[], bool]) -> None:
        """`on_idle` does about a millisecond of work, and is false if there was none."""
        self._on_idle = on_idle
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._rest = b""
        # A thread, because Windows cannot `select` on a pipe.
        threading.Thread(target=self._receive, args=[descriptor], daemon=True).start()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._rest or self._next_chunk()
        if not data:
            self._chunks.put(b"")  # The end may be read more than once.
        size = min(len(data), len(buffer))
        buffer[:size], self._rest = data[:size], data[size:]
        return size

    def _next_chunk(self) -> bytes:
        timeout = _PAUSE_SECONDS
        while True:
            with suppress(Empty):
                return self._chunks.get(timeout=timeout)
            while self._chunks.empty() and self._on_idle():
                sleep(0)  # Lets the receiving thread in.
            timeout = _WAKE_SECONDS

    def _receive(self, descriptor: int) -> None:
        with suppress(OSError):
            while chunk := os.read(descriptor, _CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")
