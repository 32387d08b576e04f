"""What is given to learn from, and what comes of it."""

from pathlib import PurePath
from typing import Literal, NamedTuple

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")


class Writing(NamedTuple):
    """`typed` is what an editor has at its first save, and `typed on` all that at a later one."""

    text: str
    kind: Literal["text", "file", "message", "typed", "typed on"] = "text"
    path: PurePath | None = None

    @property
    def is_stored(self) -> bool:
        """If so, it may be older than the user's wish to forget a word."""
        return self.kind in ("file", "message")

    @property
    def is_fresh(self) -> bool:
        """Known to be no copy of another text."""
        return self.kind in ("message", "typed")

    @property
    def is_whole_document(self) -> bool:
        return self.kind in ("text", "file")


class Learned(NamedTuple):
    words: int  # New uses, first ones included.
    repeated: int  # Paragraphs that were learned before, unchanged.
    characters: int


def is_markdown(path: PurePath | None) -> bool:
    return path is not None and path.suffix.lower() in MARKDOWN_SUFFIXES
