"""Time the language server's round trip, from a key to its completions, by the size of the text.

python bench/speed/lsp.py TEXT [--keys 1500] [--wait 15]
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "tests"))
sys.path.append(str(Path(__file__).parents[2] / "tests" / "lsp"))

from client import Client, Page

MEGABYTE = 1_000_000


class Typist:
    """Types at one place. The position is counted along, so the client's work does not grow."""

    def __init__(self, page: Page, offset: int) -> None:
        self._page, self._position = page, page.position(offset)
        self.times: list[float] = []

    def press(self, key: str) -> None:
        began, at = time.perf_counter(), self._position
        self._page.change(range={"start": at, "end": at}, text=key)
        self._position = at | {"character": at["character"] + len(key.encode("utf-16-le")) // 2}
        if key == "\n":
            self._position = {"line": at["line"] + 1, "character": 0}
        self._page.ask("completion", position=self._position)
        self.times.append(1000 * (time.perf_counter() - began))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--keys", type=int, default=1500)
    parser.add_argument("--wait", type=float, default=15, help="seconds before the first key")
    arguments = parser.parse_args()
    whole = arguments.text.read_text("utf-8").replace("`", "'")
    keys, rest = whole[: arguments.keys], whole[arguments.keys :]
    long_text = (rest * (MEGABYTE // len(rest) + 1))[:MEGABYTE] + "\n"
    cases = {
        "empty": ("", 0, "plaintext"),
        "1 MB, at the end": (long_text, len(long_text), "plaintext"),
        "1 MB, in the middle": (long_text, long_text.find("\n", MEGABYTE // 2), "plaintext"),
        "1 MB of Markdown": (long_text, len(long_text), "markdown"),
        "1 MB in one line": (long_text.replace("\n", " "), len(long_text), "plaintext"),
    }
    with tempfile.TemporaryDirectory() as home, ExitStack() as servers:
        os.environ["SWIFTYPE_HOME"] = home
        typists = {}
        for name, (text, offset, language) in cases.items():
            client = servers.enter_context(Client(seconds=600))
            typists[name] = Typist(client.open(text, language=language), offset)
        time.sleep(arguments.wait)  # The servers read their texts while the client is idle.
        # Turn by turn, so that whatever else the machine does falls on all alike.
        for key in keys:
            for name, typist in typists.items():
                typist.press(" " if key == "\n" and "one line" in name else key)
    print(f"{'ms':<22}{'median':>8}{'p99':>8}{'median / empty':>16}")
    empty = statistics.median(typists["empty"].times)
    for name, typist in typists.items():
        median, p99 = statistics.median(typist.times), statistics.quantiles(typist.times, n=100)[-1]
        print(f"{name:<22}{median:8.2f}{p99:8.2f}{median / empty:16.2f}")


if __name__ == "__main__":
    main()
