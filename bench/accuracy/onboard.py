"""Keystroke savings of Onboard's engine on standard input, by the same measure as `swiftype eval`.

/usr/bin/python3 bench/accuracy/onboard.py de_DE < TEXT
(Debian's Python, with onboard and onboard-data)
"""

import re
import sys

from Onboard import pypredict

BAR = 5
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def main(locale: str) -> None:
    model = pypredict.DynamicModel()
    model.load(f"/usr/share/onboard/models/{locale}.lm")
    saved = characters = 0
    for line in sys.stdin.read().splitlines():
        characters += len(line)
        for word in WORD.finditer(line):
            for cursor in range(*word.span()):
                context, _ = pypredict.tokenize_context(line[:cursor])
                bar = model.predict(context, BAR, model.CASE_INSENSITIVE)
                if word[0].lower().replace("’", "'") in map(str.lower, bar):
                    saved += word.end() - cursor - 1 + line.startswith(" ", word.end())
                    break
    print(100 * saved / characters)


if __name__ == "__main__":
    main(*sys.argv[1:])
