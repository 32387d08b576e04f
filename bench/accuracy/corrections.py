"""How often the intended word is on the bar after a fully typed misspelling.

python bench/accuracy/corrections.py [SEED]      (needs the corpus extra, for codespell's list)
"""

import random
import sys
from importlib.resources import files

from swiftype import Predictor

SAMPLE = 2000
# Model-written, as someone might spell who goes by ear.
BY_SOUND = """
enuf:enough nollij:knowledge fizix:physics sikology:psychology nashun:nation peepul:people
skool:school kwik:quick lafing:laughing shud:should iland:island wunce:once shugar:sugar
pikcher:picture fotograf:photograph elefant:elephant sertin:certain dawter:daughter nife:knife
rong:wrong ansur:answer lissen:listen kemistry:chemistry oshun:ocean speshul:special
jenerul:general bizness:business byootiful:beautiful kof:cough tuf:tough nayber:neighbor
wensday:wednesday sizzers:scissors rithum:rhythm stumuk:stomach masheen:machine
langwij:language kwestchun:question eksampul:example sirkul:circle forin:foreign
garantee:guarantee hite:height mesij:message ofis:office resipee:recipe sience:science
thawt:thought vakashun:vacation yoozhul:usual
"""


def share_on_bar(predictor: Predictor, pairs: list[list[str]]) -> str:
    bars = [[s.text.lower() for s in predictor.suggest(f"and {typed}")] for typed, _ in pairs]
    on_bar = sum(meant in bar for (_, meant), bar in zip(pairs, bars, strict=True))
    first = sum(bar[:1] == [meant] for (_, meant), bar in zip(pairs, bars, strict=True))
    return f"{on_bar / len(pairs):.1%} on the bar, {first / len(pairs):.1%} first, of {len(pairs)}"


def main(seed: str = "1") -> None:
    listed = files("codespell_lib").joinpath("data/dictionary.txt").read_text("utf-8")
    with Predictor() as predictor:
        pairs = [
            pair
            for pair in (line.lower().split("->") for line in listed.splitlines())
            if all(map(str.isalpha, pair)) and predictor.model.find(pair[1]) is not None
        ]
        print("codespell:", share_on_bar(predictor, random.Random(seed).sample(pairs, SAMPLE)))
        print("by sound: ", share_on_bar(predictor, [each.split(":") for each in BY_SOUND.split()]))


if __name__ == "__main__":
    main(*sys.argv[1:])
