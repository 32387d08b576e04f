"""Time the editor through a real pty at 100 words a minute, with and without the neural model.

    python bench/neural/neural_editor.py FILE... [--keys 600] [--neural-model NAME]

A typist writes sampled lines at the end of a long document, a key every 120 ms, and takes a word
from whichever place on the bar it stands in. The two editors take turns of a hundred keys, so that
other load on the machine falls on both alike. Linux only, as it reads /proc.
"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from neural import sample

sys.path.append(str(Path(__file__).parents[1] / "speed"))
from editor import EDITOR, Program, percentile

SECONDS_A_KEY = 60 / (100 * 5)
TURN = 100
ACCEPT_KEYS = {"Tab": "\t", "F2": "\x1bOQ", "F3": "\x1bOR", "F4": "\x1bOS", "F5": "\x1b[15~"}
SLOT = re.compile(r" (Tab|F[2-5])  (\S+(?: (?!F[2-5] )\S+)*)")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


class Typist:
    def __init__(self, program: Program, text: str) -> None:
        self.program, self.text = program, text
        self.at = 0
        self.has_space = False  # From an accept. The editor moves it behind punctuation.
        self.times: list[float] = []
        self.accepts: Counter[str] = Counter()
        self.missed: list[str] = []  # The keys that the network did not answer.

    def press(self) -> None:
        due = time.perf_counter() + SECONDS_A_KEY
        name = self.next_key()
        self.times.append(self.program.time_key(ACCEPT_KEYS.get(name, name)))
        if "+ neural" not in self.program.terminal.screen.display[-1]:
            self.missed.append(name)
        while (left := due - time.perf_counter()) > 0:
            self.program.read(left)

    def next_key(self) -> str:
        text, at = self.text, self.at
        start = text.rfind(" ", 0, at) + 1
        if word := next((w for w in WORD.finditer(text, start) if w.end() > at), None):
            ends = {each.end() for each in WORD.finditer(text, start, at + 100)}
            bar = "  ".join(self.program.terminal.screen.display[-3:-1])
            for name, offer in SLOT.findall(bar) if word.start() <= at else ():
                end = word.start() + len(offer)
                if end in ends and offer.lower() == text[word.start() : end].lower():
                    self.at, self.has_space = end + (text[end] == " "), True
                    self.accepts[name] += 1
                    return name
        self.has_space &= not text[at].isalnum()
        self.at += 1 + (self.has_space and text[at + 1] == " ")
        return text[at]

    def report(self) -> str:
        status = Path(f"/proc/{self.program.terminal.process.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
        figures = ", ".join(f"p{n} {percentile(self.times, n):.1f} ms" for n in (50, 95, 99))
        accepts = ", ".join(f"{self.accepts[name]} {name}" for name in ACCEPT_KEYS)
        saved = 1 - len(self.times) / self.at
        return f"{figures}, peak {peak:.0f} MB, {saved:.1%} of keys saved ({accepts})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--keys", type=int, default=600)
    parser.add_argument("--neural-model", default="SmolLM2-135M")
    options = parser.parse_args()
    lines = sample(options.files, 2 * options.keys, seed=1)
    text = " ".join(" ".join(lines).replace("’", "'").split())
    cases = {
        "n-grams alone": ("--no-neural", " F5 "),
        "with neural": (f"--neural-model={options.neural_model}", "neural: ready"),
    }
    typists: dict[str, Typist] = {}
    with tempfile.TemporaryDirectory() as folder:
        try:
            for name, (option, ready) in cases.items():
                path = Path(folder, f"{len(typists)}.txt")
                path.write_text("\n".join(sample(options.files, 3000)) + "\n", "utf-8")
                program = Program([EDITOR, "edit", "--private", option, "+", str(path)])
                typists[name] = Typist(program, text)
                program.wait_for(ready)
            program.settle(8)  # The network reads the end of the document.
            for start in range(0, options.keys, TURN):
                for typist in typists.values():
                    for _ in range(min(TURN, options.keys - start)):
                        typist.press()
            for name, typist in typists.items():
                print(f"{name}: {typist.report()}")
            plain, neural = typists.values()
            ratio = percentile(neural.times, 99) / percentile(plain.times, 99)
            answered = 1 - len(neural.missed) / options.keys
            print(f"p99 ratio {ratio:.2f}; the network answered {answered:.1%} of keys")
            print("It missed:", Counter(neural.missed).most_common(10))
        finally:
            for typist in typists.values():
                typist.program.stop()


if __name__ == "__main__":
    main()
