"""Time and peak memory of large builds, on generated text.

python bench/speed/scale.py FOLDER      (it needs 25 GB, and keeps the texts for the next run)
"""

import sys
from contextlib import closing
from pathlib import Path

from timing import SWIFTYPE, run

from swiftype.model.ngram.store.reader import Store

CEILINGS = {50: "2GB", 100: "1GB", 500: "2GB"}  # By millions of words.


def main(folder: str) -> None:
    model = Path(folder, "scale.lmdb")
    for millions, ceiling in CEILINGS.items():
        text = Path(folder, f"g{millions}.txt")
        if not text.exists():
            run(sys.executable, Path(__file__).with_name("generate.py"), millions, text)
        seconds, peak = run(*SWIFTYPE, "build", text, "-o", model, "--memory", ceiling)
        with closing(Store(model)) as store:
            words, ngrams = store.header.words, store.header.ngrams
        _, typing = run(*SWIFTYPE, "predict", "--private", "-m", model, "ba be b")
        print(
            f"{words:,} words ({ngrams[0]:,} distinct) under {ceiling}: {seconds:.1f} s,"
            f" {1e9 * seconds / words:.0f} ns a word, peak {peak:.2f} GB,"
            f" {model.stat().st_size:,} bytes for {sum(ngrams):,} n-grams;"
            f" predict takes {1000 * typing:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
