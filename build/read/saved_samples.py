"""`--save-sample`: each document's sample as a new file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from swiftype.build.read.decoding import TextPiece
from swiftype.build.read.documents import CorpusDocument
from swiftype.model.errors import CorpusError
from swiftype.support.access import readers_of


def check_sample_paths(documents: Iterable[CorpusDocument], folder: Path) -> None:
    for document in documents:
        if os.path.lexists(path := _sample_path(document, folder)):
            raise CorpusError(f"--save-sample would overwrite {path}; name another folder")


def saving(
    pieces: Iterable[TextPiece], document: CorpusDocument, folder: Path
) -> Iterator[TextPiece]:
    path = _sample_path(document, folder)
    mode = 0o666 if readers_of([document.file], path).is_everyone else 0o600
    with ExitStack() as stack:
        file = None
        for piece in pieces:
            if file is None:  # Only now is the document known to be text.
                path.parent.mkdir(parents=True, exist_ok=True)
                descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
                file = stack.enter_context(os.fdopen(descriptor, "wb"))
            file.write(piece.text.encode())
            yield piece


def _sample_path(document: CorpusDocument, folder: Path) -> Path:
    # An archive's names are not to be trusted with "..".
    return folder.joinpath(*(part for part in document.name.split("/") if part != ".."))
