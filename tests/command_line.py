"""The one way in which tests run `swiftype` as a process. For a screen, see `pty_terminal`."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-P", "-m", "swiftype"]
PATIENCE = 120  # Seconds. Only a hang should take so long, even on a busy machine.


def swiftype(*arguments, stdin="", status=None, **options):
    """Run it to its end. `stdin` is the input or an open file; `options` go to `subprocess.run`.

    With `status`, it must exit with that one and show no traceback.
    """
    source = {"input" if isinstance(stdin, str | bytes) else "stdin": stdin}
    pipe = subprocess.PIPE
    usual = {"stdout": pipe, "stderr": pipe, "encoding": "utf-8", "timeout": PATIENCE}
    done = subprocess.run([*COMMAND, *map(str, arguments)], check=False, **source | usual | options)
    if status is not None:
        assert done.returncode == status, done.stderr
        assert "Traceback" not in str(done.stderr)
    return done


def start(*arguments, under=(), **options):
    """Leave it running. `under` is a command that launches it; `options` go to `Popen`."""
    return subprocess.Popen([*under, *COMMAND, *map(str, arguments)], **options)


def modules_imported_by(*arguments):
    done = swiftype(*arguments, status=0, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
