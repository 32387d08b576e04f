"""From a publisher's checkpoint to the quantised folder that the runtime opens."""

import shutil
from pathlib import Path

import numpy as np

from swiftype.model.neural.install.architectures import read_architecture
from swiftype.model.neural.install.checkpoint import (
    CARD,
    CONFIG,
    TOKENISER,
    Checkpoint,
    read_languages,
)
from swiftype.model.neural.runtime import model_folder
from swiftype.model.neural.runtime.subwords import Subwords


def convert(checkpoint: Checkpoint, folder: Path) -> None:
    architecture, sizes = read_architecture(checkpoint.folder / CONFIG, checkpoint.name)
    Subwords(checkpoint.folder / TOKENISER, sizes.tokens, checkpoint.name)  # Refuses a bad one.
    shutil.copyfile(checkpoint.folder / TOKENISER, folder / model_folder.TOKENISER)
    with (folder / model_folder.WEIGHTS).open("wb") as weights:
        (folder / model_folder.GRAPH).write_bytes(
            architecture(checkpoint, sizes, weights).serialised()
        )
    with (folder / model_folder.EMBEDDING).open("wb") as embedding:
        for rows in checkpoint.rows(architecture.EMBEDDING, sizes.tokens, sizes.width):
            embedding.write(rows.astype(np.float16).tobytes())
    languages, has_card = read_languages(checkpoint.folder), (checkpoint.folder / CARD).exists()
    model_folder.write_manifest(model_folder.ConvertedModel(folder, sizes, languages, has_card))
