"""Time `swiftype build` beside KenLM, and compare their perplexities.

python bench/speed/building.py --kenlm DIR --test FILE SOURCE...

DIR holds lmplz, build_binary and query. KenLM gets the sources as swiftype tokenises them.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import SWIFTYPE, run

from swiftype.build.read.lines import read_texts
from swiftype.model.text.sentences import START, line_tokens
from swiftype.model.text.tokeniser import UNKNOWN, get_tokeniser


def write_plain_and_tokenised(sources: list[str], plain: Path, tokenised: Path) -> None:
    tokeniser = get_tokeniser("en")
    with plain.open("w") as raw, tokenised.open("w") as cut:
        for line in read_texts(sources):
            raw.write(line + "\n")
            tokens = line_tokens(line, tokeniser)
            text = " ".join(["\n" if each is START else each.spelling for each in tokens])
            if text:
                cut.write(text.replace(" \n ", "\n").replace(UNKNOWN, "<long>") + "\n")


def output_of(*command: object, stdin: Path | None = None) -> str:
    text = stdin.read_bytes() if stdin else None
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, check=True)
    return done.stdout.decode()


def compare(kenlm: Path, work: Path, min_count: int) -> None:
    arpa, binary, model = work / "lm.arpa", work / "lm.bin", work / "lm.lmdb"
    prune = ["--prune", 0, *[min_count - 1] * 4] if min_count > 1 else []
    text = ["--text", work / "train.tok", "--arpa", arpa]
    estimate, peak = run(kenlm / "lmplz", "-o", 5, "-S", "4G", "-T", work, *text, *prune)
    theirs = estimate + run(kenlm / "build_binary", "probing", arpa, binary)[0]
    print(f"KenLM           {theirs:6.1f} s  {peak:.2f} GB  {binary.stat().st_size:>13,} bytes")
    for name, source in (("raw", ["train.txt"]), ("tokenised", ["train.tok", "--pretokenized"])):
        options = [*source[1:], "--min-count", min_count, "-o", model]
        ours, peak = run(*SWIFTYPE, "build", work / source[0], *options)
        size = f"{model.stat().st_size:>13,} bytes"
        print(f"from {name:<10} {ours:6.1f} s  {peak:.2f} GB  {size}  {theirs / ours:.2f}x")

    report = output_of(kenlm / "query", "-v", "summary", binary, stdin=work / "test.tok")
    expected = float(re.findall(r"including OOVs:\s*(\S+)", report)[0])
    scores = output_of(*SWIFTYPE, "eval", "-m", model, "--json", work / "test.tok")
    found = json.loads(scores)["perplexity"]
    print(f"perplexity: KenLM {expected:.3f}, ours {found:.3f} ({found / expected - 1:+.4%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--kenlm", type=Path, required=True)
    parser.add_argument("--test", required=True)
    parser.add_argument("--min-count", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the texts between runs")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        work = arguments.keep or Path(folder)
        for name, sources in (("train", arguments.sources), ("test", [arguments.test])):
            if not (work / f"{name}.tok").exists():
                write_plain_and_tokenised(sources, work / f"{name}.txt", work / f"{name}.tok")
        compare(arguments.kenlm, work, arguments.min_count)


if __name__ == "__main__":
    main()
