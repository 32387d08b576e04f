"""What is given to learn from, and what comes of it."""

from pathlib import PurePath
from typing import NamedTuple

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")


class Writing(NamedTuple):
    text: str
    is_file: bool = False  # It may be older than the user's wish to forget a word.
    is_fresh: bool = False  # A sent message, or text just typed: no copy of another text.


class Learned(NamedTuple):
    words: int  # New uses, first ones included.
    repeated: int  # Paragraphs that were learned before, unchanged.
    characters: int


def is_markdown(path: PurePath | None) -> bool:
    return path is not None and path.suffix.lower() in MARKDOWN_SUFFIXES
