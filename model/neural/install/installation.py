"""Opening a neural model. The first time it is downloaded and quantised; after that, only read."""

import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from swiftype.model.errors import ModelError
from swiftype.model.neural.install.choice import PINNED, Choice, OnStep, Step
from swiftype.model.neural.runtime.model_folder import Converted, read_converted, write_manifest
from swiftype.support.privacy import create_private


def ensure_converted(choice: Choice, on_step: OnStep) -> Converted:
    converted = _converted(choice, on_step)
    if not (converted.has_read_card or choice.folder or choice.name in PINNED):
        with suppress(ModelError, OSError):  # The next start tries again.
            converted = _with_card(converted, choice.name)
    return converted


def _with_card(converted: Converted, name: str) -> Converted:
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


def _converted(choice: Choice, on_step: OnStep) -> Converted:
    if converted := read_converted(choice.converted):
        return converted
    home = choice.converted.parent
    try:
        create_private(home, is_folder=True)
        with FileLock(home / ".lock"):  # Another process may be at the same work.
            if not read_converted(choice.converted):
                _install(choice, home / ".work", on_step)
    except OSError as error:
        raise ModelError(f"cannot prepare {choice.name} in {home}: {error.strerror}") from error
    if converted := read_converted(choice.converted):
        return converted
    raise ModelError(f"{choice.converted} changed while it was being written")


def _install(choice: Choice, work: Path, on_step: OnStep) -> None:
    from swiftype.model.neural.install import hub
    from swiftype.model.neural.install.checkpoint import Checkpoint
    from swiftype.model.neural.install.conversion import convert

    shutil.rmtree(work, ignore_errors=True)  # Left by a process that was ended.
    try:
        (work / "converted").mkdir(parents=True)
        source = choice.folder or hub.already_downloaded(choice.name)
        if source is None:
            hub.download(choice, source := work / "download", on_step)
        checkpoint = Checkpoint(source, choice.name)
        on_step(Step(f"Quantising {choice.name}", 1.0))
        convert(checkpoint, work / "converted")
        for outdated in choice.outdated():
            shutil.rmtree(outdated)
        (work / "converted").rename(choice.converted)
    finally:
        shutil.rmtree(work, ignore_errors=True)
