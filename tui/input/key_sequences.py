"""The keys that a terminal sends as control sequences, in xterm's way or in kitty's protocol.

Textual's parser fails on a key that comes with its place on the keyboard, and types out any
sequence of more than 32 characters. https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import sys

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual.keys import _character_to_key

_NUMBER = r"(\d{0,7})"
# key:shifted key:base layout key;modifiers:event type;text
KEY_SEQUENCE = re.compile(
    rf"\x1b\[{_NUMBER}(?::{_NUMBER})?(?::{_NUMBER})?(?:;{_NUMBER}(?::{_NUMBER})?)?"
    r"(?:;((?:\d{1,7}(?::\d{1,7})*)?))?([u~A-FHP-S])"
)
_MODIFIERS = ("shift", "alt", "ctrl", "super", "hyper", "meta")  # The locks come after these.
_RELEASE = "3"
_KEYPAD_TEXT = dict(enumerate("0123456789./*-+", 57399)) | {57415: "=", 57416: ","}
_PRIVATE_USE = range(0xE000, 0xF900)
# Of the keys numbered in that range, F13 to F35 and the keypad. The rest are modifiers and such.
_BINDABLE = range(57376, 57427)


class Chord(events.Key):
    """`base` is the name that it would have on a US keyboard."""

    def __init__(self, key: str, base: str) -> None:
        super().__init__(key, None)
        self.base = base


def read_alt_digits() -> None:
    """For Textual's own drivers, whose table turns Alt+2 into the ™ that a Mac would type."""
    assert isinstance(ANSI_SEQUENCES_KEYS, dict)
    for digit in "0123456789":
        ANSI_SEQUENCES_KEYS.pop(f"\x1b{digit}", None)


def decode_keys(sequence: re.Match[str]) -> list[events.Key]:
    number, shifted, base, bits, event_type, text, final = sequence.groups("")
    code, mask = int(number or 1), max(int(bits or 1) - 1, 0)
    held = {name for bit, name in enumerate(_MODIFIERS) if mask >> bit & 1}
    if event_type == _RELEASE:
        return []
    if text and held <= {"shift", "alt"}:  # On a Mac, Alt with a key may be a letter.
        return _typing("".join(_character(int(each)) for each in text.split(":")))
    modifiers = "".join(f"{name}+" for name in sorted(held))
    if code not in _KEYPAD_TEXT and (name := FUNCTIONAL_KEYS.get(f"{code}{final}")):
        is_bindable = code in _BINDABLE or code not in _PRIVATE_USE
        return [events.Key(modifiers + name, None)] if is_bindable else []
    character = _KEYPAD_TEXT.get(code) or _character(code) * (code not in _PRIVATE_USE)
    if final != "u" or not character:
        return []
    if not held:
        return _typing(character)
    if held == {"shift"}:
        return _typing(_character(int(shifted)) if shifted else character.upper())
    name = modifiers + _character_to_key(character)
    # A Latin letter means itself wherever it is, as on a French or a Dvorak keyboard.
    if base and not (character.isascii() and character.isalnum()):
        return [Chord(name, modifiers + _character_to_key(_character(int(base)) or character))]
    return [events.Key(name, None)]


def _typing(text: str) -> list[events.Key]:
    return [events.Key(_character_to_key(character), character) for character in text]


def _character(code: int) -> str:
    is_text = ord(" ") <= code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF
    return chr(code) if is_text else ""
