"""How much of the text before a word the network reads."""

import re
import zlib

# The editor passes 2,000 characters or more, whose own start must not matter.
SHORTEST, LONGEST = 400, 1600
_SENTENCE_START = re.compile(r"(?<=[.!?]\s)\S|(?<=\n)\S")
_WORD_START = re.compile(r"(?<=\s)\S")
_HASHED = 24


def window_start(text: str, end: int) -> int:
    """Where to start reading for a word at `end`, which may lie a little beyond the text.

    A new start means reading the window anew, so it must seldom move, and it must depend on the
    text alone. Of the sentences that start within reach, it is the one with the least hash.
    """
    if end <= LONGEST:
        return 0

    def rank(at: int) -> int:
        return zlib.crc32(text[at : at + _HASHED].encode(errors="replace"))

    for pattern in (_SENTENCE_START, _WORD_START):
        if starts := [
            each.start() for each in pattern.finditer(text, end - LONGEST, end - SHORTEST)
        ]:
            return min(starts, key=rank)
    return (end // SHORTEST - 1) * SHORTEST
