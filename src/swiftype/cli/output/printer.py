"""Printing laid-out lines to standard output, in whatever encoding it has."""

import sys
import unicodedata
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

_NARROWEST = 40


class Printer:
    def __init__(self, widest: int) -> None:
        self._console = Console()
        self.width = min(max(self._console.width, _NARROWEST), widest)

    def show(self, lines: Iterable[Text]) -> None:
        trimmed = list(lines)
        for line in trimmed:
            line.rstrip()
        # Captured, as Rich would end the process by itself on a closed pipe.
        with self._console.capture() as capture:
            self._console.print(Text("\n").join(trimmed), soft_wrap=True)
        text, encoding = capture.get(), self._console.encoding
        lacking = (each for each in set(text) if not each.encode(encoding, "ignore"))
        sys.stdout.write(text.translate({ord(each): _stand_in(each) for each in lacking}))


def _stand_in(character: str) -> str:
    """Letters stay legible. Lines, bars and dots stay one cell wide."""
    if unicodedata.category(character)[0] in "LMN":
        return character.encode("ascii", "backslashreplace").decode()
    if "─" <= character <= "╿":  # Box drawing.
        return "-"
    return "#" if "▀" <= character <= "▟" else "."
