"""Downloading a model's data files from the Hugging Face hub."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import errors
from tqdm import tqdm

from swiftype.model.errors import ModelError
from swiftype.model.neural.checkpoint import CARD, CONFIG, TOKENISER, WEIGHTS, read_architecture
from swiftype.model.neural.choice import OnStep, Step


def already_downloaded(name: str) -> Path | None:
    """The model's folder in the cache that other programs keep, if it is whole there."""
    files = [hub.try_to_load_from_cache(name, file) for file in (CONFIG, TOKENISER, WEIGHTS)]
    paths = [Path(file) for file in files if isinstance(file, str)]
    return paths[0].parent if len(paths) == len(files) else None


def download(name: str, folder: Path, on_step: OnStep) -> None:
    """No account's token is sent: the request says nothing of who makes it."""

    def fetch(file: str, on_bytes: Callable[[int], None] = lambda _: None) -> None:
        hub.hf_hub_download(name, file, local_dir=folder, token=False, tqdm_class=_bar(on_bytes))

    def size_of(file: str) -> int:
        return hub.get_hf_file_metadata(hub.hf_hub_url(name, file), token=False).size or 1

    with _failing_in_one_line(name):
        size_of(CONFIG)  # Unlike a download, this fails at once when there is no network.
        fetch(CONFIG)
        read_architecture(folder / CONFIG, name)  # Refuse before the large file, not after.
        size = size_of(WEIGHTS)
        stage = f"Downloading {name} ({max(size / 1e6, 1):,.0f} MB)"
        on_step(Step(stage, 0.0))
        fetch(TOKENISER)
        with suppress(errors.HfHubHTTPError, errors.EntryNotFoundError):
            size_of(CARD)
            fetch(CARD)
        fetch(WEIGHTS, lambda done: on_step(Step(stage, done / size)))


def _bar(on_bytes: Callable[[int], None]) -> Any:
    class Reporting(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: int = 1) -> None:
            self.n += n
            on_bytes(self.n)

    return Reporting


@contextmanager
def _failing_in_one_line(name: str) -> Iterator[None]:
    logger = logging.getLogger(hub.__name__)  # It would print over the editor.
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # Its own errors, its HTTP client's and the system's share no base.
        raise ModelError(f"cannot download {name}: {_reason(error)}") from error
    finally:
        logger.setLevel(level)


def _reason(error: Exception) -> str:
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, errors.HfHubHTTPError):
        status = error.response.status_code
        if status in (401, 403, 404):
            return f"the hub has no open model of that name with a {WEIGHTS}"
        return f"the hub answered with error {status}; try again later"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return "the connection failed; check the network and try again"
