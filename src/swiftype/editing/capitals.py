"""Where a phone would put a capital: at a sentence's start, and on words such as English `i`."""

import re

from swiftype.editing.text.markdown_lists import lead_of
from swiftype.model.text.cursor import is_prose, read_cursor
from swiftype.model.text.tokeniser import Tokeniser

_OPENERS = r"""[(\[¿¡"'“”„‚‘«»*_~]*"""
_FIRST_LETTER = re.compile(rf"(?<!\S){_OPENERS}[^\W\d_]\Z")
_WORD = r"([^\W\d_]+(?:['’][^\W\d_]+)?)"
# Not before a bracket, a hyphen or an operator: `(i)`, `i-th`, `i=0`.
_FINISHED_WORD = re.compile(rf"""(?<!\S){_OPENERS}{_WORD}[\s.,;:!?…"”]\Z""")
# Brackets that open a word and close after another hold prose: `(am i)`, unlike `f(a, i)` or `i)`.
_CLOSED_BRACKETS = re.compile(r"(?<!\S)[(\[«][^()\[\]«»]*[)\]»]\Z")
_CLOSED_WORD = re.compile(rf"(?<=[^\W\d_] ){_WORD}[)\]»]\Z")
_LABEL = re.compile(r"[^\W\d_][)\]]")  # `a)`, or the `x` of a task box.
_LONGEST_WORD = 40
_HISTORY = 8  # Tokens: enough to see past opening marks to the sentence's start.


def is_first_letter(before: str) -> bool:
    """Whether the text ends with the small first letter of a word."""
    return before[-1:].islower() and bool(_FIRST_LETTER.search(before, len(before) - _LONGEST_WORD))


def starts_sentence(before: str, tokeniser: Tokeniser) -> bool:
    line = before.rpartition("\n")[2]
    if (lead := lead_of(line)).bullet:  # An item is a sentence, whatever its mark.
        before = line[len(lead.text) :]
    cursor = read_cursor(before, tokeniser, _HISTORY)
    return cursor is not None and cursor.place.starts_sentence


def finished_word(before: str) -> str:
    """The word that the text's last character has ended, if any."""
    start = len(before) - _LONGEST_WORD
    match = _FINISHED_WORD.search(before, start)
    if not match and _CLOSED_BRACKETS.search(before):
        match = _CLOSED_WORD.search(before, start)
    return match[1] if match else ""


def takes_capital(typed: str) -> bool:
    """False once the characters show a link, a path, code, `i.e.` or a name such as `iPhone`."""
    has_own_capitals = typed[1:2].isupper()
    return is_prose(typed) and not (has_own_capitals or _LABEL.match(typed))
