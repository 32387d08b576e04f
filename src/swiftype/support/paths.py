"""Where swiftype keeps its files."""

import os
from pathlib import Path

BUILT_IN = Path(__file__).parents[1] / "model" / "data"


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
