"""The models that can be named, and the file that a name or a path stands for."""

import os
from collections.abc import Sequence
from pathlib import Path

from swiftype.model.errors import ModelError
from swiftype.support.paths import BUILT_IN, models_folder, user_path

Model = str | os.PathLike[str] | None
Models = Model | Sequence[str | os.PathLike[str]]

DEFAULT_MODEL = "en"
MODEL_SUFFIX = ".lmdb"
# Those that wordfreq has and that are written with spaces.
LISTED_LANGUAGES = """ar bg bn ca cs da de el en es fa fi fil fr he hi hu id is it ko lt lv mk ms nb
nl pl pt ro ru sh sk sl sv ta tr uk ur vi""".split()  # noqa: SIM905
_UNSPACED_LANGUAGES = ("bo", "ja", "km", "lo", "my", "th", "zh")


def named_models() -> dict[str, Path]:
    """A user's model hides a built-in one of the same name."""
    return {
        path.stem: path
        for folder in (BUILT_IN, models_folder())
        for path in sorted(folder.glob(f"*{MODEL_SUFFIX}"))
    }


def find_model(model: Model) -> Path:
    """It only looks. The file of a listed language is not there before `prepare_model`."""
    wanted = os.fspath(model or DEFAULT_MODEL)
    is_name = not isinstance(model, os.PathLike) and Path(wanted).stem == wanted
    if is_name and wanted in (named := named_models()):
        return named[wanted]
    path = user_path(wanted)
    if is_name and wanted in LISTED_LANGUAGES and not path.is_file():
        return models_folder() / f"{wanted}{MODEL_SUFFIX}"
    if is_name and wanted in _UNSPACED_LANGUAGES and not path.is_file():
        raise ModelError(f"{wanted}: languages written without spaces are not supported")
    if not path.exists():
        raise ModelError(f"{wanted}: no such model file or name ('swiftype models' lists names)")
    return path


def prepare_model(model: Model) -> Path:
    """Find a model, and write that of a listed language if this is its first use."""
    if not (path := find_model(model)).exists():
        from swiftype.model.ngram.word_list_models import write_list_model

        write_list_model(path.stem, path)
    return path


def prepare_models(models: Models) -> list[Path]:
    """At least one: with none named, the default."""
    named = [models] if isinstance(models, str | os.PathLike) else models or [DEFAULT_MODEL]
    return list(dict.fromkeys(map(prepare_model, named)))
