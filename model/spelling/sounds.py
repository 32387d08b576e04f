"""A key that English words share when they sound alike."""

import re
from functools import lru_cache

# Spellings that Metaphone reads otherwise than people say them.
_SAID_AS = {
    r"(?:(?<=en)|(?<=\b[crt])|(?<=\btr))ough|(?<=\bl)augh(?!ter[a-z])|(?<=\bdr)augh": "uf",
    r"qu": "kw",
    r"\bps(?=[yei])": "s",
    r"(?<=sy)ch|(?<=\bs)ch|ch(?=[rnl]|em|ara|ao|or[uda])": "k",
    r"(?<=ou)l(?=d)|(?<=[^d]a)l(?=[kf])|(?<=\bi)s(?=l)|(?<=s)t(?=en\b|le)|b(?=t)|(?<=\bans)w": "",
    r"\bwh(?=o)": "h",
    r"\bon(?=c?e\b)": "wun",
    r"\bs(?=ure|ugar)": "sh",
    r"t(?=ure|ual)": "ch",
    r"z": "s",
}
_ANY = re.compile("|".join(f"({pattern})" for pattern in _SAID_AS))
_SOUNDS = ["", *_SAID_AS.values()]


@lru_cache(maxsize=1 << 12)
def sound_of(word: str) -> str:
    import jellyfish  # Most keystrokes need no correction, and start-up need not wait for it.

    said = _ANY.sub(lambda match: _SOUNDS[match.lastindex or 0], word.replace("'", ""))
    key: str = jellyfish.metaphone(said)
    # Metaphone keeps a first vowel, and that is just what a speller by ear gets wrong.
    return "A" + key[1:] if key[:1] in "EIOU" else key
