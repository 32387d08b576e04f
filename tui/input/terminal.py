"""Getting hold of the terminal, also from the middle of a pipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from swiftype.model.errors import SwiftypeError

_DEVICES = ("CONIN$", "CONOUT$", "CONOUT$") if sys.platform == "win32" else ("/dev/tty",) * 3
_NO_TERMINAL = "the editor needs a terminal; without one, use --plain"


@contextmanager
def attached() -> Iterator[None]:
    """Put the terminal on whichever standard descriptors lack it, and put them back after."""
    with ExitStack() as restore:
        for descriptor, device in enumerate(_DEVICES):
            if os.isatty(descriptor):
                continue
            try:
                terminal = os.open(device, os.O_RDWR)
            except OSError as error:
                raise SwiftypeError(_NO_TERMINAL) from error
            original = os.dup(descriptor)
            restore.callback(os.close, original)
            restore.callback(os.dup2, original, descriptor)
            os.dup2(terminal, descriptor)
            os.close(terminal)
        yield


@contextmanager
def keys_untouched() -> Iterator[None]:
    """Stop the terminal from acting on keys that are typed while Textual is still loading.

    Otherwise Ctrl+S would freeze the output, and Ctrl+Z would stop the process.
    """
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    before, mode = termios.tcgetattr(0), termios.tcgetattr(0)
    mode[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
    mode[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
    mode[tty.CC][termios.VMIN] = 1
    termios.tcsetattr(0, termios.TCSANOW, mode)
    try:
        yield
    finally:
        with suppress(termios.error):  # The terminal may have closed.
            termios.tcsetattr(0, termios.TCSANOW, before)
