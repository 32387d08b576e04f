"""Sources as plain strings, for the jobs that go through text line by line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack

from swiftype.build.options import StrPath, TextOptions
from swiftype.build.read.left_out import LeftOut
from swiftype.build.read.selection import select
from swiftype.build.read.text_reader import NotTextError, SecretError, TextReader
from swiftype.support.progress import OnProgress, Progress


def read_texts(
    sources: Iterable[StrPath],
    *,
    encoding: str | None = None,
    whole: bool = False,
    include_private: bool = False,
    on_left_out: Callable[[LeftOut], None] = lambda _: None,
    on_progress: OnProgress = lambda _: None,
) -> Iterator[str]:
    """Each line of the sources, or with `whole` each file."""
    with ExitStack() as archives:
        options = TextOptions(encoding=encoding, include_private=include_private)
        documents, left_out, *_ = select(sources, options, archives, one_locale=False)
        for each in left_out:
            on_left_out(each)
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
            except NotTextError as error:
                if document.is_named and not isinstance(error, SecretError):
                    raise
                on_left_out(LeftOut(document.name, error.reason))
            done += document.size
