"""The kinds of network that can be converted. To add one, write its file and list it here."""

import json
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, Protocol

from swiftype.model.errors import ModelError
from swiftype.model.neural.install.checkpoint import CONFIG, Checkpoint
from swiftype.model.neural.install.llama import Llama
from swiftype.model.neural.runtime.model_folder import NetworkSizes


class Architecture(Protocol):
    """It writes an ONNX graph with the inputs and outputs that `Network.run` uses."""

    EMBEDDING: ClassVar[str]  # The name of the tensor with a row for each token.

    def __init__(self, checkpoint: Checkpoint, sizes: NetworkSizes, weights: BinaryIO) -> None: ...
    @staticmethod
    def sizes(config: dict[str, Any], name: str) -> NetworkSizes: ...
    def serialised(self) -> bytes: ...


ARCHITECTURES: dict[str, type[Architecture]] = {"llama": Llama}  # By `model_type`.


def read_architecture(config_file: Path, name: str) -> tuple[type[Architecture], NetworkSizes]:
    try:
        config = json.loads(config_file.read_bytes())
        if (kind := config.get("model_type", "llama")) not in ARCHITECTURES:
            known = " and ".join(map(str.capitalize, ARCHITECTURES))
            raise ModelError(f"{name}: only plain {known} models work; its model_type is {kind}")
        return ARCHITECTURES[kind], ARCHITECTURES[kind].sizes(config, name)
    except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError):
        raise ModelError(f"{name}: {CONFIG} does not describe a language model") from None
