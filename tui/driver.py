"""Textual's Unix driver, with a reader that no input can upset.

The stock one ends the app on a byte that is not UTF-8, spins when the terminal has gone, lets
escape sequences inside a paste out as key presses, and garbles the keys that follow Escape closely.
"""

import os
import re
import select
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# An Escape that starts no sequence, with the key that makes it an Alt chord if there is one.
_BARE_ESCAPE = re.compile(r"\x1b(?![\[O])([^\x00-\x1f]?)")
_TICK = 0.03
# Silence after which a lone Escape is a key, and after which a paste has lost its end marker.
_ESCAPE_TICKS = 3
_BROKEN_PASTE_TICKS = 100

_Part = str | events.Key | events.Paste


class InputSplitter:
    """Takes pastes and bare Escapes out of terminal input. Textual parses the rest."""

    def __init__(self) -> None:
        self._held = ""
        self._pasted: list[str] | None = None
        self._silent_ticks = 0

    def feed(self, text: str) -> Iterator[_Part]:
        self._silent_ticks = 0
        text = self._held + text
        while True:
            marker = _PASTE_START if self._pasted is None else _PASTE_END
            head, found, text = text.partition(marker)
            if not found:
                break
            if self._pasted is None:
                yield from _keys(head)
                self._pasted = []
            else:
                yield self._end_paste(head)
        # A marker may be split between two reads.
        cut = head.rfind("\x1b", -len(marker))
        if cut < 0 or not marker.startswith(head[cut:]):
            cut = len(head)
        self._held = head[cut:]
        if self._pasted is None:
            yield from _keys(head[:cut])
        else:
            self._pasted.append(head[:cut])

    def tick(self) -> Iterator[_Part]:
        """Nothing came for a while."""
        self._silent_ticks += 1
        if self._pasted is None and self._silent_ticks >= _ESCAPE_TICKS:
            held, self._held = self._held, ""
            yield from _keys(held)
        elif self._silent_ticks >= _BROKEN_PASTE_TICKS:
            yield self._end_paste("")

    def _end_paste(self, last: str) -> events.Paste:
        pasted, self._pasted, self._held = self._pasted or [], None, ""
        return events.Paste("".join(pasted) + last)


def _keys(text: str) -> Iterator[_Part]:
    first, *rest = _BARE_ESCAPE.split(text)
    yield first
    for character, following in zip(rest[::2], rest[1::2], strict=True):
        if character == "\x7f":
            yield events.Key("alt+backspace", None)
        elif character:
            yield events.Key(f"alt+{character}", character)
        else:
            yield events.Key("escape", None)
        yield following


class SturdyDriver(LinuxDriver):
    def write(self, data: str) -> None:
        # The writer dies with the terminal. Its queue would then fill, and block the way out.
        if self._writer_thread is not None and self._writer_thread.is_alive():
            super().write(data)

    def run_input_thread(self) -> None:
        parser, splitter = XTermParser(), InputSplitter()
        decode = getincrementaldecoder("utf-8")(errors="replace").decode
        while not self.exit_event.is_set():
            if not select.select([self.fileno], [], [], _TICK)[0]:
                parts = splitter.tick()
            elif data := self._read():
                parts = splitter.feed(decode(data))
            else:
                self.send_message(messages.ExitApp())
                return
            for part in parts:
                if not isinstance(part, str):
                    self.process_message(part)
                elif part:  # To the parser, an empty string is the end of input.
                    for message in parser.feed(part):
                        self.process_message(message)
            for message in parser.tick():
                self.process_message(message)

    def _read(self) -> bytes:
        """Nothing, once the terminal has closed."""
        try:
            return os.read(self.fileno, 65536)
        except OSError:
            return b""
