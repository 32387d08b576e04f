"""Sources as plain strings, for the jobs that go through text line by line."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from swiftype.build.decoding import NotTextError, TextReader
from swiftype.build.options import StrPath, TextOptions
from swiftype.build.selection import select
from swiftype.build.workspace import OnProgress, Progress


def read_texts(
    sources: Iterable[StrPath],
    *,
    encoding: str | None = None,
    whole: bool = False,
    on_progress: OnProgress = lambda _: None,
) -> Iterator[str]:
    """Each line of the sources, or with `whole` each file."""
    with ExitStack() as archives:
        documents = select(sources, TextOptions(encoding=encoding), archives, False).documents
        total = sum(document.size for document in documents) or 1
        done = shown = 0.0
        for document in documents:
            reader = TextReader(document, encoding)
            try:
                pieces = ["".join(p.text for p in reader)] if whole else (p.text for p in reader)
                for text in pieces:
                    lines = [text] if whole else text.removesuffix("\n").split("\n")
                    step = (done + reader.stored_bytes_read - shown) / len(lines)
                    for line in lines:
                        yield line
                        shown += step
                        on_progress(Progress("Reading", shown / total))
            except NotTextError:
                if document.is_named:
                    raise
            done += document.size
