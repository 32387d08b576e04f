"""When a request to the hub is tried again. Its client's waits can be neither shown nor ended."""

import time
from collections.abc import Callable
from typing import TypeVar

from huggingface_hub import errors
from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

from swiftype.model.errors import ModelError
from swiftype.support.progress import OnProgress, Progress

_PAUSES = (0.25, 1.0, 2.0, 4.0)
_LONGEST_WAIT = 300.0  # The hub counts requests over five minutes.
_TICK = 0.2
_BUSY = (408, 429)

Result = TypeVar("Result")


def status_of(error: Exception) -> int:
    """0 if the hub did not answer."""
    return error.response.status_code if isinstance(error, errors.HfHubHTTPError) else 0


class Retrier:
    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress
        self._step: Progress | None = None
        self._furthest, self._failures = 0.0, 0
        self._has_answered = False

    def report(self, step: Progress) -> None:
        """A download that gets further may be cut any number of times."""
        if step.fraction > self._furthest:
            self._furthest, self._failures = step.fraction, 0
        self._step = step
        self._on_progress(step)

    def run(self, request: Callable[[], Result]) -> Result:
        self._failures = 0
        while True:
            try:
                result = request()
            except Exception as error:
                self._has_answered |= bool(status_of(error))
                if (seconds := self._pause_after(error)) is None:
                    raise
                self._failures += 1
                self._wait(seconds)
            else:
                self._has_answered = True
                return result

    def _pause_after(self, error: Exception) -> float | None:
        """None to give up, which is soon if there seems to be no network."""
        if self._failures >= (len(_PAUSES) if self._has_answered else 1):
            return None
        if not isinstance(error, errors.HfHubHTTPError):
            is_local = isinstance(error, OSError) and error.errno  # Such as a full disk.
            is_final = is_local or isinstance(error, ModelError | errors.OfflineModeIsEnabled)
            return None if is_final else _PAUSES[self._failures]
        if status_of(error) < 500 and status_of(error) not in _BUSY:
            return None
        headers, seconds = error.response.headers, _PAUSES[self._failures]
        if headers.get("Retry-After", "").isdecimal():
            seconds = float(headers["Retry-After"])
        elif (limit := parse_ratelimit_headers(headers)) and not limit.remaining:
            seconds = limit.reset_in_seconds + 1
        return seconds if seconds <= _LONGEST_WAIT + 1 else None

    def _wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if seconds > _PAUSES[-1]:
                stage = f"Waiting {seconds:.0f} s, as the hub is busy"
                self._on_progress(Progress(stage, 1 - left / seconds))
            elif self._step:
                self._on_progress(self._step)  # It raises if the download is no longer wanted.
            time.sleep(min(left, _TICK))
