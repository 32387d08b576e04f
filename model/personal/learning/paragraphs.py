"""A text as paragraphs, each with a fingerprint by which it is known again."""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from swiftype.model.personal.learning.secrets import hide_secrets
from swiftype.model.text.sentences import carries_over


class Paragraph(NamedTuple):
    text: str  # Without its secrets, and with hard-wrapped lines joined.
    fingerprint: int  # A paragraph that its text repeats has another each time.


def paragraphs(text: str) -> Iterator[Paragraph]:
    times: Counter[str] = Counter()
    lines: list[str] = []
    for line in [*hide_secrets(re.sub(r"\r\n?", "\n", text)).split("\n"), ""]:
        if lines and not (line.strip() and _goes_on(lines[-1], line)):
            joined, lines = " ".join(" ".join(lines).split()), []
            times[joined] += 1
            content = f"{times[joined]} {joined}".encode(errors="replace")
            yield Paragraph(joined, int.from_bytes(blake2b(content, digest_size=7).digest()))
        if line.strip():
            lines.append(line)


def _goes_on(line: str, next_line: str) -> bool:
    # Ending at a sentence's end loses nothing, and lets a file grow without its start changing.
    return not line.rstrip().endswith((".", "?", "!")) and carries_over(line, next_line)
