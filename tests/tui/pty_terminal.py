"""A real pseudo-terminal, with pyte to read its screen."""

import os
import re
import select
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pyte
import pytest
from command_line import COMMAND

PATIENCE = 30
# Runs in the child, so that the pty becomes its controlling terminal.
_LOGIN = "import os, sys; os.login_tty(0); os.execvp('sh', ['sh', '-c', sys.argv[1]])"
# Only where a command starts, since a path may have the word too.
_PROGRAM = re.compile(r"(?:^|(?<=[|;&(])) *swiftype(?![^\s|;&)])")


class Terminal:
    def __init__(self, script, size, environment):
        self.output = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        self.resize(*size)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _LOGIN, script],
            stdin=slave,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment},
        )
        os.close(slave)

    @classmethod
    def running(cls, command, model, size=(80, 24), **environment):
        if sys.platform == "win32":
            pytest.skip("needs a pty")
        program = shlex.join([*COMMAND, "edit", "-m", str(model)])
        script = "exec " * bool(_PROGRAM.match(command)) + _PROGRAM.sub(lambda _: program, command)
        return cls(script, size, {"GIT_EDITOR": program, **environment})

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def click(self, text):
        y = next(y for y, row in enumerate(self.screen.display) if text in row)
        place = f"{self.screen.display[y].index(text) + 1};{y + 1}"
        return self.send(f"\x1b[<0;{place}M\x1b[<0;{place}m")

    def cell(self, text):
        """The cell in which `text` starts."""
        y = next(y for y, row in enumerate(self.screen.display) if text in row)
        return self.screen.buffer[y][self.screen.display[y].index(text)]

    def resize(self, columns, rows):
        import termios

        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def wait_for(self, wanted):
        """Until the text is on screen, or the function returns true."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} on\n{self.text}"
            self.draw(self.receive(0.02))
        return self

    def exit_status(self):
        self.wait_for(lambda: self.process.poll() is not None)
        return self.process.returncode

    def hang_up(self):
        os.close(self._master)
        self._master = None

    def close(self):
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.process.wait()
        if self._master is not None:
            self.hang_up()

    def receive(self, seconds):
        """The next output, or none if it takes longer. It is not on `screen` until it is drawn."""
        readable = [] if self._master is None else [self._master]
        if select.select(readable, [], [], seconds)[0]:
            with suppress(OSError):  # Linux reports the other side's end as an error.
                return os.read(self._master, 65536)
        return b""

    def draw(self, data):
        self.output += data
        # pyte does not know these sequences.
        self._stream.feed(data.replace(b"\x1b[<u", b"").replace(b"\x1b[?1036r", b""))
