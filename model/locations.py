"""Where swiftype keeps its files. Nothing here creates a folder."""

import os
from pathlib import Path

from swiftype.model.errors import ModelError

BUILT_IN = Path(__file__).parent / "data"
DEFAULT_MODEL = "en"
MODEL_SUFFIX = ".lmdb"


def _folder(platform_folder: str) -> Path:
    if home := os.environ.get("SWIFTYPE_HOME"):
        return Path(home).expanduser()
    import platformdirs  # A few milliseconds that most commands need not pay.

    return Path(getattr(platformdirs, platform_folder)("swiftype", appauthor=False))


def settings_file() -> Path:
    return _folder("user_config_dir") / "settings.toml"


def data_folder() -> Path:
    return _folder("user_data_dir")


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


def find_model(name_or_path: str | os.PathLike[str] | None) -> Path:
    wanted = os.fspath(name_or_path or DEFAULT_MODEL)
    is_bare_name = not isinstance(name_or_path, os.PathLike) and Path(wanted).stem == wanted
    if is_bare_name and wanted in (named := named_models()):
        return named[wanted]
    path = Path(wanted).expanduser()
    if not path.exists():
        raise ModelError(f"{wanted}: no such model file or name ('swiftype models' lists names)")
    return path
