"""Which neural model is meant, and where its converted copy lives. This imports no runtime."""

import hashlib
import os
import re
from importlib import util
from pathlib import Path
from typing import NamedTuple

from swiftype.model.errors import ModelError
from swiftype.support.extras import require_extra
from swiftype.support.paths import data_folder, user_path

DEFAULT, DEFAULT_MEGABYTES = "HuggingFaceTB/SmolLM2-135M", 269
# The revisions that the mix was tuned and measured with. Both are English.
PINNED = {
    DEFAULT: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "HuggingFaceTB/SmolLM2-360M": "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
}
_SHORT_NAMES = {name.partition("/")[2].lower(): name for name in PINNED}
_HUB_NAME = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)
_LIBRARIES = ["huggingface_hub", "ml_dtypes", "onnx", "onnxruntime", "safetensors", "tokenizers"]

Wanted = bool | str | os.PathLike[str] | None


class NeuralModelName(NamedTuple):
    name: str
    folder: Path | None  # None for a model of the hub.
    converted: Path

    def outdated(self) -> list[Path]:
        """What a new conversion replaces: a damaged copy, or those of a folder as it was."""
        name = self.converted.name
        return list(self.converted.parent.glob(f"{name.split('-')[0]}-*" if self.folder else name))


def has_runtime() -> bool:
    return all(map(util.find_spec, _LIBRARIES))


def choose(wanted: Wanted) -> NeuralModelName:
    """True is the default model. A folder that exists goes before a name on the hub."""
    require_extra("neural", _LIBRARIES, "neural suggestions need")
    name = os.fspath(wanted) if isinstance(wanted, str | os.PathLike) else DEFAULT
    home = data_folder() / "neural"
    folder = user_path(name)
    if os.path.isdir(folder):  # noqa: PTH112  Path's fails on too long a name.
        return NeuralModelName(
            name, folder, home / f"{_digest(str(folder.resolve()))}-{_state(folder)}"
        )
    name = _SHORT_NAMES.get(name.lower(), name)
    if isinstance(wanted, os.PathLike) or not _HUB_NAME.fullmatch(name):
        raise ModelError(f"{name}: no such folder, and not a hub name such as {DEFAULT}")
    return NeuralModelName(name, None, home / name.replace("/", "--"))


def _state(folder: Path) -> str:
    """It changes when the files do."""
    files = [path for path in sorted(folder.glob("*")) if path.is_file()]
    return _digest(repr([(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in files]))


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]
