"""Opening a neural model. The first time it is downloaded and quantised; after that, only read."""

import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from swiftype.model.errors import ModelError
from swiftype.model.neural.install.choice import PINNED, NeuralModelName
from swiftype.model.neural.runtime.model_folder import (
    ConvertedModel,
    read_converted,
    write_manifest,
)
from swiftype.support.privacy import create_private
from swiftype.support.progress import OnProgress, Progress


def ensure_converted(choice: NeuralModelName, on_progress: OnProgress) -> ConvertedModel:
    converted = _converted(choice, on_progress)
    if not (converted.has_read_card or choice.folder or choice.name in PINNED):
        with suppress(ModelError, OSError):  # The next start tries again.
            converted = _with_card(converted, choice.name)
    return converted


def _with_card(converted: ConvertedModel, name: str) -> ConvertedModel:
    """Other programs leave the card out of the hub's cache, and it names the model's languages."""
    from swiftype.model.neural.install import hub
    from swiftype.model.neural.install.checkpoint import CARD, read_languages

    if (card := hub.read_card(name)) is None:
        return converted
    with FileLock(converted.folder.parent / ".lock"):
        (converted.folder / CARD).write_bytes(card)
        known = converted._replace(languages=read_languages(converted.folder), has_read_card=True)
        write_manifest(known)
    return known


def _converted(choice: NeuralModelName, on_progress: OnProgress) -> ConvertedModel:
    if converted := read_converted(choice.converted):
        return converted
    home = choice.converted.parent
    try:
        create_private(home, is_folder=True)
        with FileLock(home / ".lock"):  # Another process may be at the same work.
            if not read_converted(choice.converted):
                _install(choice, home / ".work", on_progress)
    except OSError as error:
        raise ModelError(f"cannot prepare {choice.name} in {home}: {error.strerror}") from error
    if converted := read_converted(choice.converted):
        return converted
    raise ModelError(f"{choice.converted} changed while it was being written")


def _install(choice: NeuralModelName, work: Path, on_progress: OnProgress) -> None:
    from swiftype.model.neural.install import hub
    from swiftype.model.neural.install.checkpoint import Checkpoint
    from swiftype.model.neural.install.conversion import convert

    shutil.rmtree(work, ignore_errors=True)  # Left by a process that was ended.
    try:
        (work / "converted").mkdir(parents=True)
        source = choice.folder or hub.already_downloaded(choice.name)
        if source is None:
            hub.download(choice, source := work / "download", on_progress)
        checkpoint = Checkpoint(source, choice.name)
        on_progress(Progress(f"Quantising {choice.name}", 1.0))
        convert(checkpoint, work / "converted")
        for outdated in choice.outdated():
            shutil.rmtree(outdated)
        (work / "converted").rename(choice.converted)
    finally:
        shutil.rmtree(work, ignore_errors=True)
