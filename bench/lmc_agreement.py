"""Score the same lines with LMChallenge and with `swiftype eval`, and compare.

python bench/lmc_agreement.py LMC TEXT... [--lines 300]

LMC is the `lmc` command. Its pinned libraries need a virtual environment of their own.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from swiftype.model.evaluation import BAR

ADAPTER = shlex.join([sys.executable, str(Path(__file__).with_name("lmc_adapter.py"))])
# The two cut words alike only where there are no digits, hyphens, quotes, links or tags.
CUT_ALIKE = re.compile(r"(?:[A-Za-z]+(?:'[a-z]+)?[.,;:!?]*(?: |$))+")
THEIR_BAR = 2

Token = dict[str, Any]


def output(command: list[str], text: str) -> str:
    return subprocess.check_output(command, input=text, encoding="utf-8")


def completed(log: list[Token], bar: int) -> Iterator[tuple[Token, int]]:
    """Each token that was offered, and how many of its characters were then still to type."""
    for token in log:
        for typed, offers in enumerate(token["completions"]):
            if token["target"][typed:] in offers[:bar]:
                yield token, len(token["target"]) - typed
                break


def keystroke_savings(log: list[Token], lines: list[str]) -> float:
    """LMChallenge counts neither the key that accepts nor the space that comes free."""
    saved = 0
    for token, characters in completed(log, BAR):
        end = token["character"] + len(token["target"])
        saved += characters - 1 + lines[token["message"]].startswith(" ", end)
    return 100 * saved / sum(map(len, lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lmc")
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--lines", type=int, default=300)
    arguments = parser.parse_args()
    every = [line for path in arguments.texts for line in path.read_text("utf-8").splitlines()]
    alike = [line for line in every if line == line.strip() and CUT_ALIKE.fullmatch(line)]
    lines = random.Random(0).sample(alike, arguments.lines)
    text = "\n".join(lines) + "\n"

    evaluate = [sys.executable, "-P", "-m", "swiftype", "eval", "--no-neural", "-m", "en"]
    ours = json.loads(output([*evaluate, "--exact", "--no-give-way", "--json", "-"], text))
    raw_log = output([arguments.lmc, "run", "--format", "text", ADAPTER, "wc"], text)
    theirs = json.loads(output([arguments.lmc, "stats", "--no-human"], raw_log))
    log = [json.loads(line) for line in raw_log.splitlines()]

    words = sum(token["target"][0].isalpha() for token in log)  # It counts punctuation too.
    hits = {name: 100 * count / words for name, count in theirs["prediction"].items()}
    rows = {
        "Words": (words, ours["words"]),
        "Top-1": (hits["hit1"], ours["top1"]),
        "Top-3": (hits["hit3"], ours["top3"]),
        "Top-5": (hits["hit"], ours["top5"]),
        "Keystroke savings": (keystroke_savings(log, lines), ours["keystroke_savings"]),
    }
    print(f"{'':<20}{'LMChallenge':>12}{'eval':>12}")
    for name, (their_figure, our_figure) in rows.items():
        print(f"{name:<20}{their_figure:12.2f}{our_figure:12.2f}")
    characters = theirs["completion"]["characters"]
    print(f"Its own measure, characters completed: {characters / theirs['characters']:.2%}")
    is_read_right = characters == sum(count for _, count in completed(log, THEIR_BAR))
    if not is_read_right or any(abs(a - b) > 1e-9 for a, b in rows.values()):
        sys.exit("The figures differ.")


if __name__ == "__main__":
    main()
