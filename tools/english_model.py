"""Rebuild the built-in English model from a folder of the texts in model/data/CREDITS.md.

python tools/english_model.py FOLDER [OUTPUT]
"""

import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from english_words import choose_words

from swiftype.build import build_model
from swiftype.model.text.cursor import SUBJECT_MARK
from swiftype.support.paths import BUILT_IN

# Model-written letters, messages and commit subjects. Each kind is in two files, since `spread`
# plays down what only one source says.
OWN_TEXTS = Path(__file__).parent / "texts/en"
OWN_WEIGHT = 16  # They are a three-hundredth of the words, and the only letters.
# Toward everyday writing, and away from sources that repeat one narrow topic.
WEIGHTS = {
    3: "masc stories",
    2: "chat blog-brown blog-ito blog-schade dolly slate tales wikinews wikipedia",
    1.5: "blog-krycho blog-summers",
    0.7: "18f blog digitalgov irc oup persuasion whitehouse",
    0.35: "casino podcasts se-travel",
    0.25: "dialogues recipes se-cooking se-drinks taskmaster uk-inquiry",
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


def marked(path: Path, folder: Path) -> Path:
    """Every other commit subject is counted after the mark of a subject line.

    The rest count as plain sentences, since tasks and titles are written the same way.
    """
    if not path.stem.startswith("commit-subjects"):
        return path
    lines = filter(None, path.read_text("utf-8").splitlines())
    copy = folder / path.name
    marks = cycle((f"{SUBJECT_MARK} ", ""))
    copy.write_text("".join(f"{next(marks)}{line}\n" for line in lines), "utf-8")
    return copy


def main(folder: str, output: str | Path = BUILT_IN / "en.lmdb") -> None:
    paths, own = sorted(Path(folder).glob("*.txt*")), sorted(OWN_TEXTS.glob("*.txt"))
    words, dictionary = choose_words(paths + own)
    with TemporaryDirectory() as scratch:
        summary = build_model(
            paths + [marked(path, Path(scratch)) for path in own],
            output,
            weights=weights_for(paths) | {path.stem: OWN_WEIGHT for path in own},
            word_list=words,
            dictionary=dictionary,
            **SETTINGS,
        )
    print(f"{output}: {summary.size:,} bytes, n-grams by order {summary.ngrams_kept}")


if __name__ == "__main__":
    main(*sys.argv[1:])
