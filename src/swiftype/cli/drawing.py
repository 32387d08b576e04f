"""Standard output, for lines that are laid out already."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

_NARROWEST = 40


class Page:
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
        encoding = self._console.encoding
        sys.stdout.write(capture.get().encode(encoding, "replace").decode(encoding))
