"""Rebuild a built-in German, Finnish or Russian model from the texts in model/data/CREDITS.md.

python tools/language_models.py de|fi|ru FOLDER [OUTPUT]
"""

import sys
from pathlib import Path

from language_words import choose_words

from swiftype.build import BuildSummary, build_model
from swiftype.support.paths import BUILT_IN

# Each corpus is mostly one narrow source, which would otherwise set the tone.
WEIGHTS = {"klexikon": 0.5, "parliament": 0.3, "plays": 0.5}
SETTINGS = {
    "order": 4,
    "min_count": 1,
    "max_size": "6MB",
    "dictionary_share": 0.75,
    "word_classes": True,
}


def build(code: str, paths: list[Path], output: str | Path) -> BuildSummary:
    words, dictionary = choose_words(code, paths)
    present = {path.name.partition(".")[0] for path in paths}
    weights = {name: weight for name, weight in WEIGHTS.items() if name in present}
    options = {"weights": weights, "word_list": words, "dictionary": dictionary, **SETTINGS}
    return build_model(paths, output, language=code, **options)


def main(code: str, folder: str, output: str | Path = "") -> None:
    output = output or BUILT_IN / f"{code}.lmdb"
    summary = build(code, sorted(Path(folder).glob("*.txt*")), output)
    print(f"{output}: {summary.size:,} bytes, n-grams by order {summary.ngrams_kept}")


if __name__ == "__main__":
    main(*sys.argv[1:])
