"""What giving way gains or costs a typist who uses only Tab, by how closely the bar is watched.

python bench/accuracy/giving_way.py TEXT [-m MODEL]

Each typist starts with an empty record. A wrong word costs two keys: the Tab and an undo.
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

from swiftype import Predictor
from swiftype.editing.typist_record import TypistRecord
from swiftype.model.text.tokeniser import word_spans

# The chance of overlooking a bar, and the letters typed between seeing the word and pressing Tab.
TYPISTS = {"attentive": (0, 0), "overlooks one in three": (1 / 3, 0), "runs two past": (0, 2)}


def type_word(
    first_place: Callable[[int, list[str]], str],
    word: str,
    notices: Callable[[], bool],
    lag: int,
) -> tuple[int | None, list[str], int]:
    """How many letters were typed before an accept, the words passed, and the wrong accepts."""
    passed: list[str] = []
    tab_at, wrong = None, 0
    for typed in range(len(word) + 1):
        first = first_place(typed, passed)
        is_right = first.lower() == word.lower()
        if tab_at is None and is_right and typed < len(word) and notices():
            tab_at = min(typed + lag, len(word))
        if tab_at == typed:
            if is_right:
                return typed, passed, wrong
            tab_at, wrong = None, wrong + 1
        if typed < len(word):
            passed = [*passed, first]
    return None, passed, wrong


def simulate(
    predictor: Predictor, lines: list[str], overlooks: float, lag: int, gives_way: bool
) -> tuple[float, int]:
    """Keystroke savings, and the number of wrong words."""
    record, saved, all_wrong = TypistRecord(), 0, 0
    for number, line in enumerate(lines):
        for start, end in word_spans(line):
            word, chance = line[start:end], random.Random(f"{number} {start}")

            def first_place(
                typed: int, passed: list[str], line: str = line, at: int = start
            ) -> str:
                bar = predictor.suggest(
                    line[: at + typed],
                    passed=passed if gives_way else None,
                    attention=record.attention,
                )
                return bar[0].text if bar else ""

            def notices(chance: random.Random = chance) -> bool:
                return chance.random() >= overlooks

            typed, passed, wrong = type_word(first_place, word, notices, lag)
            record.note(word, word[:typed], passed, None if typed is None else 0)
            if typed is not None:
                saved += len(word) - typed - 1 + line.startswith(" ", end)
            saved -= 2 * wrong
            all_wrong += wrong
    return 100 * saved / sum(map(len, lines)), all_wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("-m", "--model")
    arguments = parser.parse_args()
    lines = arguments.text.read_text("utf-8").splitlines()
    with Predictor(arguments.model) as predictor:
        for name, habits in TYPISTS.items():
            for gives_way in (False, True):
                savings, wrong = simulate(predictor, lines, *habits, gives_way)
                print(f"{name}, give_way {gives_way}: {savings:.2f}%, {wrong} wrong", flush=True)


if __name__ == "__main__":
    main()
