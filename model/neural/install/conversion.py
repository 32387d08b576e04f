"""From a publisher's checkpoint to the quantised folder that the runtime opens."""

import shutil
from pathlib import Path

import numpy as np

from swiftype.model.neural.install.checkpoint import CARD, TOKENISER, Checkpoint, read_languages
from swiftype.model.neural.install.llama import EMBEDDING, Llama
from swiftype.model.neural.runtime import model_folder as layout
from swiftype.model.neural.runtime.subwords import Pieces


def convert(checkpoint: Checkpoint, folder: Path) -> None:
    sizes = checkpoint.architecture
    Pieces(checkpoint.folder / TOKENISER, sizes.tokens, checkpoint.name)  # Refuses a bad one.
    shutil.copyfile(checkpoint.folder / TOKENISER, folder / layout.TOKENISER)
    with (folder / layout.WEIGHTS).open("wb") as weights:
        (folder / layout.GRAPH).write_bytes(Llama(checkpoint, weights).serialised())
    with (folder / layout.EMBEDDING).open("wb") as embedding:
        for rows in checkpoint.rows(EMBEDDING, sizes.tokens, sizes.width):
            embedding.write(rows.astype(np.float16).tobytes())
    languages, has_card = read_languages(checkpoint.folder), (checkpoint.folder / CARD).exists()
    layout.write_manifest(layout.Converted(folder, sizes, languages, has_card))
