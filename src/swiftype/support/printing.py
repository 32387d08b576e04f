"""Users' text and figures on their way to the terminal."""

import re

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # Control codes, and lone surrogates.


def printable(text: str) -> str:
    """One line, with no control characters that a terminal would obey."""
    return _UNSAFE.sub(lambda match: " " if match[0] in "\n\t" else "\ufffd", text)


def counted(number: int, thing: str) -> str:
    """`1 word`, `1,000 words`."""
    return f"{number:,} {thing}{'s' * (number != 1)}"


def size_text(size: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size:.0f} bytes"
