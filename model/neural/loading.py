"""Opening a neural model. The first time it is downloaded and quantised; after that, only read."""

import shutil
from pathlib import Path

from filelock import FileLock

from swiftype.model.errors import ModelError
from swiftype.model.neural.choice import Choice, OnStep, Step
from swiftype.model.neural.layout import Converted, read_converted
from swiftype.model.privacy import create_private


def ensure_converted(choice: Choice, on_step: OnStep) -> Converted:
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
    from swiftype.model.neural import hub
    from swiftype.model.neural.checkpoint import Checkpoint
    from swiftype.model.neural.converting import convert

    shutil.rmtree(work, ignore_errors=True)  # Left by a process that was ended.
    try:
        (work / "converted").mkdir(parents=True)
        source = choice.folder or hub.already_downloaded(choice.name)
        if source is None:
            hub.download(choice.name, source := work / "download", on_step)
        checkpoint = Checkpoint(source, choice.name)
        on_step(Step(f"Quantising {choice.name}", 1.0))
        convert(checkpoint, work / "converted")
        for outdated in choice.outdated():
            shutil.rmtree(outdated)
        (work / "converted").rename(choice.converted)
    finally:
        shutil.rmtree(work, ignore_errors=True)
