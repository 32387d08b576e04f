"""Time builds and other commands on inputs of unusual shapes, to find what is out of line.

python bench/speed/breadth.py TEXT OTHER_LANGUAGE      (two files of 10 MB or so)
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import SWIFTYPE, run

from swiftype.build.read.lines import read_texts

FILES = 5000


def main(source: str, other_source: str) -> None:
    with TemporaryDirectory() as folder:
        os.environ["SWIFTYPE_HOME"] = folder
        os.chdir(folder)
        lines = list(read_texts([source]))
        Path("plain.txt").write_text("\n".join(lines))
        Path("one-line.txt").write_text(" ".join(lines))
        Path("other.txt").write_text("\n".join(read_texts([other_source])))
        Path("test.txt").write_text("\n".join(lines)[:50_000])
        Path("test-line.txt").write_text(" ".join(lines)[:50_000])
        for number in range(FILES):
            path = Path("files", str(number % 50), f"{number}.txt")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines[number::FILES]))
        for command in (
            "build plain.txt -o m.lmdb",
            "build one-line.txt -o x.lmdb",
            "build files -o x.lmdb",
            "build other.txt -o x.lmdb",
            "build plain.txt -o x.lmdb --order 12",
            "build plain.txt -o x.lmdb --max-size 2MB",
            "build plain.txt -o x.lmdb --min-count 1",
            "stats plain.txt",
            "stats files --html report.html",
            "stats -m x.lmdb",
            "explain -m x.lmdb the",
            "export -m m.lmdb --arpa m.arpa",
            "build --from-arpa m.arpa -o x.lmdb",
            "eval test.txt",
            "eval test-line.txt",
            "learn test.txt",
            "words list",
        ):
            seconds, peak = run(*SWIFTYPE, *command.split())
            print(f"{command:<45}{seconds:6.2f} s{1000 * peak:6.0f} MB", flush=True)


if __name__ == "__main__":
    main(*(os.path.realpath(path) for path in sys.argv[1:]))
