"""The chosen documents as a stream of batches of about equal size."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from swiftype.build import sampling
from swiftype.build.decoding import NotTextError, Piece, TextReader
from swiftype.build.documents import Document, LeftOut
from swiftype.build.options import TextOptions, parse_amount
from swiftype.build.selection import Selection
from swiftype.model.errors import CorpusError

Batch = list[tuple[int, Piece]]  # Each piece with the number of its document.
LARGEST_BATCH = 12 << 20  # Characters.


class Corpus:
    """Reading `batches` fills in what is known only afterwards: sizes and files left out."""

    def __init__(self, selection: Selection, options: TextOptions, held_out: Path) -> None:
        self.documents = selection.documents
        self.left_out = list(selection.left_out)
        self.unused_excludes = selection.unused_excludes
        self.names: list[str | None] = [document.name for document in self.documents]
        self.bytes_read = [0] * len(self.documents)
        self.whole_bytes = [0] * len(self.documents)  # Before sampling and holding out.
        self.whole_lines = [0] * len(self.documents)
        self._options = options
        self._held_out = held_out
        self._is_whole = options.sample is None and options.holdout is None

    def batches(
        self, report: Callable[[float], None], size: int = LARGEST_BATCH
    ) -> Iterator[Batch]:
        stored_total = sum(document.size for document in self.documents) or 1
        stored_done = characters = 0
        batch: Batch = []
        for number, document in enumerate(self.documents):
            reader = TextReader(document, self._options.encoding)
            try:
                for piece in self._chosen(number, reader):
                    batch.append((number, piece))
                    characters += len(piece.text)
                    report((stored_done + reader.stored_bytes_read) / stored_total)
                    if characters >= size:
                        yield batch
                        batch, characters = [], 0
            except NotTextError:
                if document.is_named and len(self.documents) == 1:
                    raise
                self.left_out.append(LeftOut(document.name, "not text"))
                self.names[number] = None
                continue
            finally:
                stored_done += document.size
            self.whole_bytes[number] = reader.text_bytes_read
            if self._is_whole:
                self.bytes_read[number] = reader.text_bytes_read
        if batch:
            yield batch

    def _chosen(self, number: int, reader: TextReader) -> Iterator[Piece]:
        options, document = self._options, self.documents[number]
        pieces = self._counted(number, reader)
        if options.sample is not None:
            amount = parse_amount("--sample", options.sample)
            pieces = sampling.sample(pieces, amount, options.seed, document.name)
        if options.save_sample is not None:
            pieces = self._saved(pieces, document, Path(options.save_sample))
        for piece in pieces:
            if options.holdout is not None:
                share, start = options.holdout_share, options.holdout_start
                piece, held = sampling.hold_out(piece, share, options.seed, start)
                with self._held_out.open("a", encoding="utf-8") as file:
                    file.write(held.text)
            if not self._is_whole:
                self.bytes_read[number] += len(piece.text.encode())
            if piece.text:
                yield piece

    def _counted(self, number: int, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for piece in pieces:
            self.whole_lines[number] += piece.text.count("\n")
            yield piece

    def _saved(self, pieces: Iterable[Piece], document: Document, folder: Path) -> Iterator[Piece]:
        # An archive's names are not to be trusted with "..".
        path = folder.joinpath(*(part for part in document.name.split("/") if part != ".."))
        if path.exists() and any(
            os.path.realpath(each.location) == os.path.realpath(path) for each in self.documents
        ):
            raise CorpusError(f"--save-sample would overwrite the source {path}")
        for number, piece in enumerate(pieces):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a" if number else "w", encoding="utf-8", newline="") as file:
                file.write(piece.text)
            yield piece
