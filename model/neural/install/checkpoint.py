"""A model as its publisher saved it. Only data is read: a configuration, weights, a tokeniser."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  It teaches numpy bfloat16.
import numpy as np
from huggingface_hub.repocard import metadata_load
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from yaml import YAMLError

from swiftype.model.errors import ModelError
from swiftype.model.text.language import DEFAULT_LANGUAGE

CONFIG, WEIGHTS, TOKENISER, CARD = "config.json", "model.safetensors", "tokenizer.json", "README.md"
_ROWS_AT_ONCE = 4096


def read_languages(folder: Path) -> list[str]:
    """Those that the model card names, or else English."""
    try:
        named: Any = (metadata_load(folder / CARD) or {}).get("language")
    except (OSError, ValueError, YAMLError):
        named = None
    codes = named if isinstance(named, list) else [named]
    return [code for code in codes if isinstance(code, str)] or [DEFAULT_LANGUAGE]


class Checkpoint:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        for wanted in (CONFIG, TOKENISER, "*.safetensors"):
            if not any(folder.glob(wanted)):
                raise ModelError(f"{name}: not a neural model, as it has no {wanted}")
        self._files: dict[str, Path] = {}
        for path in sorted(folder.glob("*.safetensors")):
            try:
                with safe_open(path, "numpy") as file:
                    self._files |= dict.fromkeys(file.keys(), path)
            except SafetensorError:
                raise ModelError(f"{name}: {path.name} is damaged") from None

    def rows(self, tensor: str, *shape: int) -> Iterator[NDArray[np.float32]]:
        """A tensor in parts. The file is mapped anew for each, so that little of it is resident."""
        for start in range(0, shape[0], _ROWS_AT_ONCE):
            if tensor not in self._files:
                raise ModelError(f"{self.name}: the weights lack {tensor}")
            with safe_open(self._files[tensor], "numpy") as file:
                stored = file.get_slice(tensor)
                if tuple(stored.get_shape()) != shape or "F" not in stored.get_dtype():
                    raise ModelError(f"{self.name}: {tensor} does not fit {CONFIG}")
                part = stored[start : min(start + _ROWS_AT_ONCE, shape[0])].astype(np.float32)
            yield part
