"""Derive the pairs of American and British spellings from two word lists.

    python tools/english_spellings.py /usr/share/dict/{american,british}-english

Those are Debian's wamerican and wbritish, both from SCOWL.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from swiftype.support.paths import BUILT_IN

# British, then American.
RULES = [
    ("our", "or"),
    ("is(?=e|ing|a[bt])", "iz"),
    ("ys(?=e|ing)", "yz"),
    ("(?<=[tbg])re(?=s?$|pi|fo|bo)", "er"),
    ("(?<=[tb])r(?=ed$|ing$)", "er"),
    ("ll(?=ed|ing|er|or|ous|ist|en)", "l"),
    ("(?<=[aeiou])l(?=s?$|ment|ful)", "ll"),
    ("ence", "ense"),
    ("[ao]e(?![ds]?$)", "e"),
    ("ogue", "og"),
]
# The American list allows many British forms. Only these are at home in American writing too.
SHARED = re.compile("^ae|chae|moe|ae$|ogue|yses|glamour|rcis|pris")
IRREGULAR = """
gray:grey grays:greys grayish:greyish aluminum:aluminium jewelry:jewellery pajamas:pyjamas
mustache:moustache skeptic:sceptic skeptics:sceptics skeptical:sceptical skepticism:scepticism
mold:mould molds:moulds molded:moulded molding:moulding moldy:mouldy plow:plough cozy:cosy
maneuver:manoeuvre maneuvers:manoeuvres maneuvering:manoeuvring airplane:aeroplane
airplanes:aeroplanes sulfur:sulphur artifact:artefact artifacts:artefacts
=program:programme =programs:programmes =check:cheque =checks:cheques =tire:tyre =tires:tyres
=curb:kerb =story:storey =practice:practise practiced:practised practicing:practising
=meter:metre =meters:metres =license:licence =licenses:licences
"""
HEADER = """\
# American spelling, British spelling. = marks one that the other side uses too, in some sense.
# Written by tools/english_spellings.py.
"""


def pairs(american: set[str], british: set[str]) -> Iterator[tuple[str, str]]:
    for word in british:
        tries = {word}
        for pattern, replacement in RULES:
            tries |= {re.sub(pattern, replacement, each) for each in tries}
        for other in sorted(tries & american - british - {word})[:1]:
            yield other, "=" * (word in american and bool(SHARED.search(word))) + word
        if word not in american and not tries & american - british and re.search("our|is", word):
            # British lists also allow -ize.
            yield from ((other, word) for other in sorted(tries & american)[:1])


def main(american_list: str, british_list: str) -> None:
    american, british = (
        {
            word
            for word in Path(path).read_text("utf-8").split()
            if word.islower() and word.isalpha()
        }
        for path in (american_list, british_list)
    )
    irregular = [pair.split(":") for pair in IRREGULAR.split()]
    found = {b.lstrip("="): (a, b) for a, b in [*sorted(pairs(american, british)), *irregular]}
    lines = sorted(f"{a} {b}\n" for a, b in found.values())
    (BUILT_IN / "languages" / "en-spellings.txt").write_text(HEADER + "".join(lines), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
