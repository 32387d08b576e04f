"""What a personal store costs: `suggest` beside Presage, start-up, learning and forgetting.

python bench/speed/personal_speed.py TEXT WRITING... [--lines 100]

WRITING is learned into a new store. About two million words fill one.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from presage import Presage
from suggest import keystrokes, replay

from swiftype import Predictor
from swiftype.support.paths import personal_file

STARTS = 9


def seconds(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("writing", nargs="+")
    parser.add_argument("--lines", type=int, default=100)
    arguments = parser.parse_args()
    lines = random.Random(0).sample(arguments.text.read_text("utf-8").splitlines(), arguments.lines)
    with TemporaryDirectory() as home:
        os.environ["SWIFTYPE_HOME"] = home
        built = seconds("-m", "swiftype", "build", *arguments.writing, "-o", f"{home}/model.lmdb")
        learned = seconds("-m", "swiftype", "learn", *arguments.writing)
        print(f"learn: {learned:.1f} s, {learned / built:.1f}x build's {built:.1f} s")
        print(f"store: {personal_file().stat().st_size / 1e6:.1f} MB")
        theirs = replay(Presage().suggest, keystrokes(lines))
        print("Presage: median {:.3f} ms, p99 {:.3f} ms".format(*theirs))
        for models, personal in ((["en"], False), (["en"], True), (["en", "de"], True)):
            with Predictor(models, personal) as predictor:
                ours = replay(predictor.suggest, keystrokes(lines))
            print(
                f"{'+'.join(models)}, personal={personal}: median {ours[0]:.3f} ms,"
                f" p99 {ours[1]:.3f} ms, {theirs[0] / ours[0]:.0f}x Presage's speed"
            )
        predict = ["-m", "swiftype", "predict", "thank you "]
        for command in (["-c", "import numpy"], [*predict, "--private"], predict):
            print(f"{command}: {1000 * median(seconds(*command) for _ in range(STARTS)):.0f} ms")
        with Predictor(personal=True) as predictor:
            for job, argument in (
                (predictor.learn, "\n".join(lines[:8])),
                (predictor.forget, "you"),
            ):
                began = time.perf_counter()
                job(argument)
                print(f"{job.__name__}: {1000 * (time.perf_counter() - began):.0f} ms")


if __name__ == "__main__":
    main()
