"""The files of a converted model."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
MANIFEST = "manifest.json"
GRAPH, WEIGHTS, EMBEDDING, TOKENISER = _DATA = (
    "network.onnx",
    "weights.bin",
    "embedding.bin",
    "tokenizer.json",
)


@dataclass(frozen=True)
class NetworkSizes:
    layers: int
    width: int
    inner_width: int
    heads: int
    key_heads: int
    head_width: int
    tokens: int
    first_token: int
    norm_epsilon: float
    rotary_base: float
    shares_embedding: bool


class ConvertedModel(NamedTuple):
    folder: Path
    architecture: NetworkSizes
    languages: list[str]
    has_read_card: bool  # If not, `languages` is a guess.


def checksums(folder: Path) -> dict[str, int]:
    found = dict.fromkeys(_DATA, 0)
    for name in _DATA:
        with (folder / name).open("rb") as file:
            while part := file.read(1 << 20):
                found[name] = zlib.crc32(part, found[name])
    return found


def write_manifest(converted: ConvertedModel) -> None:
    manifest = {
        "format": FORMAT,
        "architecture": asdict(converted.architecture),
        "languages": converted.languages,
        "has_read_card": converted.has_read_card,
        "checksums": checksums(converted.folder),
    }
    (converted.folder / MANIFEST).write_text(json.dumps(manifest), "utf-8")


def read_converted(folder: Path) -> ConvertedModel | None:
    """None if it is missing, damaged or of another version: all are mended by converting anew."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == FORMAT and manifest["checksums"] == checksums(folder):
            sizes = NetworkSizes(**manifest["architecture"])
            has_read_card = manifest.get("has_read_card", False)
            return ConvertedModel(folder, sizes, manifest["languages"], has_read_card)
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None
