"""A model as its publisher saved it. Only data is read: a configuration, weights, a tokeniser."""

import json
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
from swiftype.model.neural.runtime.model_folder import Architecture
from swiftype.model.text.language import DEFAULT_LANGUAGE

CONFIG, WEIGHTS, TOKENISER, CARD = "config.json", "model.safetensors", "tokenizer.json", "README.md"
_ROWS_AT_ONCE = 4096
_PLAIN_LLAMA = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_type": "default",
    "quantization_config": None,
}


def read_architecture(config_file: Path, name: str) -> Architecture:
    try:
        config = json.loads(config_file.read_bytes())
        rotary = config.get("rope_parameters") or config.get("rope_scaling") or {}
        config |= {"rope_type": rotary.get("type", "default"), **rotary}
        for key, plain in _PLAIN_LLAMA.items():
            if config.get(key, plain) != plain:
                raise ModelError(
                    f"{name}: only plain Llama models work; its {key} is {config[key]}"
                )
        width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
        sizes = Architecture(
            layers=int(config["num_hidden_layers"]),
            width=width,
            inner_width=int(config["intermediate_size"]),
            heads=heads,
            key_heads=int(config.get("num_key_value_heads") or heads),
            head_width=int(config.get("head_dim") or width // heads),
            tokens=int(config["vocab_size"]),
            first_token=int(config["bos_token_id"]),
            norm_epsilon=float(config.get("rms_norm_eps", 1e-6)),
            rotary_base=float(config.get("rope_theta", 10_000)),
            shares_embedding=bool(config.get("tie_word_embeddings")),
        )
        counts = (sizes.layers, width, sizes.inner_width, heads, sizes.key_heads, sizes.head_width)
        divides = heads % sizes.key_heads == 0 and sizes.head_width % 2 == 0
        if min(counts) > 0 and divides and 0 <= sizes.first_token < sizes.tokens:
            return sizes
    except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError):
        pass
    raise ModelError(f"{name}: {CONFIG} does not describe a language model")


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
        self.architecture = read_architecture(folder / CONFIG, name)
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
