"""Time the editor through a real pty at 100 words a minute, with and without the neural model.

    python bench/neural/neural_editor.py FILE... [--keys 1000] [--neural-model NAME]

The keys type sampled lines at the end of a long document. The two editors take turns of a hundred
keys, so that other load on the machine falls on both alike. Linux only, as it reads /proc.
"""

import argparse
import re
import sys
import tempfile
import time
from pathlib import Path

from neural import sample

sys.path.append(str(Path(__file__).parents[1] / "speed"))
from editor import EDITOR, Program, percentile

SECONDS_A_KEY = 60 / (100 * 5)
TURN = 100


def peak_megabytes(program: Program) -> float:
    status = Path(f"/proc/{program.terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--keys", type=int, default=1000)
    parser.add_argument("--neural-model", default="SmolLM2-135M")
    options = parser.parse_args()
    keys = " ".join(" ".join(sample(options.files, options.keys, seed=1)).split())[: options.keys]
    cases = {
        "n-grams alone": ("--no-neural", " F5 "),
        "with neural": (f"--neural-model={options.neural_model}", "neural: ready"),
    }
    programs: dict[str, Program] = {}
    times: dict[str, list[float]] = {name: [] for name in cases}
    answered = dict.fromkeys(cases, 0)
    with tempfile.TemporaryDirectory() as folder:
        try:
            for name, (option, ready) in cases.items():
                path = Path(folder, f"{len(programs)}.txt")
                path.write_text("\n".join(sample(options.files, 3000)) + "\n", "utf-8")
                programs[name] = Program([EDITOR, "edit", "--private", option, "+", str(path)])
                programs[name].wait_for(ready)
                programs[name].settle(5)
            for start in range(0, len(keys), TURN):
                for name, program in programs.items():
                    for key in keys[start : start + TURN]:
                        due = time.perf_counter() + SECONDS_A_KEY
                        times[name].append(program.time_key(key))
                        answered[name] += "+ neural" in program.terminal.screen.display[-1]
                        while (left := due - time.perf_counter()) > 0:
                            program.read(left)
            for name, program in programs.items():
                print(
                    f"{name}: median {percentile(times[name], 50):.1f} ms,",
                    f"p99 {percentile(times[name], 99):.1f} ms,",
                    f"{answered[name] / len(keys):.1%} of keys answered by the network,",
                    f"peak {peak_megabytes(program):.0f} MB",
                )
        finally:
            for program in programs.values():
                program.stop()


if __name__ == "__main__":
    main()
