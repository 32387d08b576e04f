"""Downloading a model's data files from the Hugging Face hub.

No account's token is sent: a request says nothing of who makes it. The hub's client has a
downloader, but that throws away what it has when a run ends early.
"""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub import constants, errors
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

from swiftype.model.errors import ModelError, OfflineError
from swiftype.model.neural.install.architectures import read_architecture
from swiftype.model.neural.install.checkpoint import (
    CARD,
    CONFIG,
    TOKENISER,
    WEIGHTS,
)
from swiftype.model.neural.install.choice import PINNED, NeuralModelName
from swiftype.model.neural.install.retries import Retrier, status_of
from swiftype.support.progress import OnProgress, Progress

_MAIN = "main"
_REFUSED = (401, 403, 404)
_NOT_FOUND, _PARTIAL_CONTENT = 404, 206


def already_downloaded(name: str) -> Path | None:
    """The model's folder in the cache that other programs keep, if it is whole there."""
    for revision in (PINNED.get(name, _MAIN), _MAIN):
        needed = (CONFIG, TOKENISER, WEIGHTS)
        files = [hub.try_to_load_from_cache(name, file, revision=revision) for file in needed]
        paths = [Path(file) for file in files if isinstance(file, str)]
        if len(paths) == len(files):
            return paths[0].parent
    return None


def download(choice: NeuralModelName, folder: Path, on_progress: OnProgress) -> None:
    """If this fails, what came of the weights stays beside `choice.converted`, to go on from."""
    retrier = Retrier(on_progress)
    with _failing_in_one_line(choice.name):
        repository, config = _open(choice.name, retrier)
        folder.mkdir()
        (folder / CONFIG).write_bytes(config)
        read_architecture(folder / CONFIG, choice.name)  # Refuse before the large file, not after.
        weights = retrier.run(partial(repository.metadata, WEIGHTS))
        size = weights.size or 1
        stage = f"Downloading {choice.name} ({max(size / 1e6, 1):,.0f} MB)"
        retrier.report(Progress(stage, 0.0))
        (folder / TOKENISER).write_bytes(retrier.run(partial(repository.read, TOKENISER)))
        if (card := retrier.run(repository.card)) is not None:
            (folder / CARD).write_bytes(card)
        part = _part_file(choice.converted, weights.etag)

        def on_bytes(done: int) -> None:
            retrier.report(Progress(stage, min(done / size, 1.0)))

        retrier.run(partial(repository.resume, WEIGHTS, part, weights.size, on_bytes))
        _check(part.rename(folder / WEIGHTS), weights.etag, choice.name)


def read_card(name: str) -> bytes | None:
    """One try, for a model that can be used without it."""
    with _failing_in_one_line(name):
        repository = _Repository(name, _MAIN)
        repository.metadata(CONFIG)  # A mirror without the model cannot say that it has no card.
        return repository.card()


class _Repository:
    def __init__(self, name: str, revision: str) -> None:
        self._url = partial(hub.hf_hub_url, name, revision=revision)

    def metadata(self, file: str) -> hub.HfFileMetadata:
        return hub.get_hf_file_metadata(self._url(file), token=False)

    def read(self, file: str) -> bytes:
        with self._get(file) as (_, chunks):
            return b"".join(chunks)

    def card(self) -> bytes | None:
        """Empty if the hub says that there is none, and None if it will not say."""
        try:
            return self.read(CARD)
        except errors.HfHubHTTPError as error:
            if status_of(error) in _REFUSED:
                return b"" if status_of(error) == _NOT_FOUND else None
            raise

    def resume(
        self, file: str, part: Path, size: int | None, on_bytes: Callable[[int], None]
    ) -> None:
        with part.open("ab") as output:
            if output.tell() == size:
                return
            first = output.tell() if output.tell() < (size or 0) else 0
            with self._get(file, first) as (done, chunks):
                output.truncate(done)
                for chunk in chunks:
                    done += output.write(chunk)
                    output.flush()
                    on_bytes(done)
        if size and done < size:
            raise ConnectionError

    @contextmanager
    def _get(self, file: str, first: int = 0) -> Iterator[tuple[int, Iterator[bytes]]]:
        """Where the bytes start, since a server may ignore `first`, and the bytes."""
        headers = build_hf_headers(token=False)
        if first:
            headers |= {"Range": f"bytes={first}-", "Accept-Encoding": "identity"}
        timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
        session = hub.get_session()
        with session.stream("GET", self._url(file), headers=headers, timeout=timeout) as response:
            hf_raise_for_status(response)
            yield first * (response.status_code == _PARTIAL_CONTENT), response.iter_bytes()


def _open(name: str, retrier: Retrier) -> tuple[_Repository, bytes]:
    """The repository and its configuration. Some mirrors serve only the main branch."""
    if name in PINNED:
        try:
            pinned = _Repository(name, PINNED[name])
            return pinned, retrier.run(partial(pinned.read, CONFIG))
        except errors.HfHubHTTPError as error:
            if status_of(error) not in _REFUSED:
                raise
    latest = _Repository(name, _MAIN)
    return latest, retrier.run(partial(latest.read, CONFIG))


def _part_file(converted: Path, etag: str | None) -> Path:
    """It is named after the file's version, so that subwords of two are never joined."""
    version = hashlib.sha256((etag or "").encode()).hexdigest()[:12]
    part = converted.with_name(f"{converted.name}.{version}.part")
    for other in converted.parent.glob(f"{converted.name}.{'?' * len(version)}.part"):
        if other != part or not etag:
            other.unlink()
    return part


def _check(weights: Path, etag: str | None, name: str) -> None:
    """The hub's tag for a large file is its SHA-256."""
    if etag and len(etag) == 2 * hashlib.sha256().digest_size:
        with weights.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != etag:
                raise ModelError(f"cannot download {name}: it arrived damaged; try again")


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
        is_local = isinstance(error, OSError) and error.strerror
        kind = ModelError if is_local or status_of(error) else OfflineError
        raise kind(f"cannot download {name}: {_reason(error)}") from error
    finally:
        logger.setLevel(level)


def _reason(error: Exception) -> str:
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if status := status_of(error):
        if status in _REFUSED:
            return f"the hub has no open model of that name with a {WEIGHTS}"
        return f"the hub answered with error {status}; try again later"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return "the connection failed; check the network and try again"
