"""Where swiftype keeps its files."""

import os
from collections.abc import Sequence
from pathlib import Path

from swiftype.model.errors import ModelError

Models = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None

BUILT_IN = Path(__file__).parents[1] / "model" / "data"
DEFAULT_MODEL = "en"
MODEL_SUFFIX = ".lmdb"
# Those that wordfreq has and that are written with spaces.
LISTED_LANGUAGES = """ar bg bn ca cs da de el en es fa fi fil fr he hi hu id is it ko lt lv mk ms nb
nl pl pt ro ru sh sk sl sv ta tr uk ur vi""".split()  # noqa: SIM905
_UNSPACED_LANGUAGES = ("bo", "ja", "km", "lo", "my", "th", "zh")


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` expanded. `Path.expanduser` would raise on a name such as `~draft.txt`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _folder(platform_folder: str) -> Path:
    if home := os.environ.get("SWIFTYPE_HOME"):
        return user_path(home)
    import platformdirs  # A few milliseconds that most commands need not pay.

    return Path(getattr(platformdirs, platform_folder)("swiftype", appauthor=False))


def settings_file() -> Path:
    return _folder("user_config_dir") / "settings.toml"


def data_folder() -> Path:
    return _folder("user_data_dir")


def personal_file() -> Path:
    return data_folder() / "personal.sqlite3"


def recovery_folder() -> Path:
    return _folder("user_state_dir") / "recovery"


def models_folder() -> Path:
    return data_folder() / "models"


def named_models() -> dict[str, Path]:
    """The models that can be named. A user's model hides a built-in one of the same name."""
    return {
        path.stem: path
        for folder in (BUILT_IN, models_folder())
        for path in sorted(folder.glob(f"*{MODEL_SUFFIX}"))
    }


def find_models(models: Models) -> list[Path]:
    """At least one: with none named, the default."""
    named = [models] if isinstance(models, str | os.PathLike) else models or [DEFAULT_MODEL]
    return list(dict.fromkeys(map(find_model, named)))


def find_model(name_or_path: str | os.PathLike[str] | None) -> Path:
    wanted = os.fspath(name_or_path or DEFAULT_MODEL)
    is_bare_name = not isinstance(name_or_path, os.PathLike) and Path(wanted).stem == wanted
    if is_bare_name and wanted in (named := named_models()):
        return named[wanted]
    path = user_path(wanted)
    if is_bare_name and wanted in LISTED_LANGUAGES and not path.is_file():
        from swiftype.model.ngram.word_list_models import write_list_model

        path = models_folder() / f"{wanted}{MODEL_SUFFIX}"
        write_list_model(wanted, path)
    if is_bare_name and wanted in _UNSPACED_LANGUAGES and not path.is_file():
        raise ModelError(f"{wanted}: languages written without spaces are not supported")
    if not path.exists():
        raise ModelError(f"{wanted}: no such model file or name ('swiftype models' lists names)")
    return path
