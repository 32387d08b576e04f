"""Rebuild the built-in English model from a folder of the texts in model/data/CREDITS.md.

python tools/english_model.py FOLDER [OUTPUT]
"""

import sys
from pathlib import Path

from english_words import choose_words

from swiftype.build import build_model
from swiftype.support.paths import BUILT_IN

# Toward everyday writing, and away from sources that repeat one narrow topic.
WEIGHTS = {
    3: "masc blog-brown stories",
    2: "chat blog-ito blog-schade blog-krycho blog-summers blog-balter wikinews recipes",
    1.5: "slate tales oasst",
    0.7: "whitehouse se-cooking se-drinks berlitz simplewiki wikipedia commonvoice openstax",
    0.5: "podcasts usesthis digitalgov 18f fitzgerald storyweaver oup",
    0.25: "casino persuasion taskmaster dialogues irc uk-inquiry se-travel",
}
SETTINGS = {
    "language": "en",
    "order": 5,
    "min_count": 2,
    "max_size": "29.8MB",
    "spread": True,
    "word_classes": True,
}


def weights_for(paths: list[Path]) -> dict[str, float]:
    present = {path.name.partition(".")[0] for path in paths}
    return {
        name: weight
        for weight, names in WEIGHTS.items()
        for name in names.split()
        if name in present
    }


def main(folder: str, output: str | Path = BUILT_IN / "en.lmdb") -> None:
    paths = sorted(Path(folder).glob("*.txt*"))
    words, dictionary = choose_words(paths)
    summary = build_model(
        paths,
        output,
        weights=weights_for(paths),
        word_list=words,
        dictionary=dictionary,
        **SETTINGS,
    )
    print(f"{output}: {summary.size:,} bytes, n-grams by order {summary.ngrams_kept}")


if __name__ == "__main__":
    main(*sys.argv[1:])
