"""News from a thread of our own, on its way to a widget."""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress


def on_the_loop(action: Callable[[], object]) -> Callable[[], None]:
    """For any thread to call at any time, even after the app has ended."""
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()

    def call() -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(action, context=context)

    return call
