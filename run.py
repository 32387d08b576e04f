"""Set up a private environment in .venv, then open the editor or run the tests.

python3 run.py [ARGUMENT...]           the same as `swiftype ARGUMENT...`
python3 run.py --tests [ARGUMENT...]   the same as `pytest ARGUMENT...`, on several cores
python3 run.py --tests --quick         without the tests that are marked slow
"""

import os
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each worker loads the models for itself, so their number is capped.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]


def install(extras: str) -> None:
    """Once for each state of pyproject.toml, so that later starts need no network."""
    state = zlib.crc32((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT))
    stamp = ENVIRONMENT / f"installed-{state}{extras}"
    if stamp.exists():
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}"]
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("swiftype needs Python 3.11 or later.")
    if arguments[:1] == ["--tests"]:
        install("[test]")
        os.chdir(ROOT)
        chosen = ["-m=not slow" if each == "--quick" else each for each in arguments[1:]]
        command = [str(PYTHON), "-P", "-m", "pytest", *IN_PARALLEL, *chosen]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "swiftype", *arguments]
    if os.name == "nt":  # There exec returns to the shell at once.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
