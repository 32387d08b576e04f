"""Which words of a lexicon are foreign: by their script, or by a table of common words.

tools/foreign_words.py makes the table, and says how it decides.
"""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import zstandard

from swiftype.build.arrays import Ints, Mask
from swiftype.build.tokenise.chunks import Strings, as_mask
from swiftype.build.tokenise.lexicon import Lexicon
from swiftype.support.paths import BUILT_IN

TABLE = BUILT_IN / "languages" / "foreign-words.json.zst"
_SCRIPTS = {
    name: rf"\p{{{name}}}"
    for name in ("Latin", "Cyrillic", "Greek", "Arabic", "Hebrew", "Devanagari", "Thai", "Hangul")
} | {"Han or kana": r"[\p{Han}\p{Hiragana}\p{Katakana}]"}
_SCRIPT_VOTERS = 20


def find_foreign(lexicon: Lexicon, language: str) -> tuple[Ints, list[str]]:
    """For each word 0, or its origin as an index into the list of names."""
    table = json.loads(zstandard.decompress(TABLE.read_bytes()))
    names = ["", *table["languages"], *_SCRIPTS]
    origins = np.zeros(len(lexicon.counts), np.uint8)
    if language in table["languages"]:
        rows = np.flatnonzero(np.array(table["foreign_in"]) >> names.index(language) - 1 & 1)
        listed = pa.array(table["words"], lexicon.spellings.type).take(rows)
        places = pc.index_in(lexicon.spellings, listed).fill_null(-1).to_numpy()
        # A word that the corpus writes with a capital is more likely a name.
        is_plain = as_mask(pc.equal(lexicon.spellings, lexicon.forms))
        words = np.flatnonzero((places >= 0) & is_plain)
        origins[words] = np.array(table["homes"])[rows[places[words]]] + 1

    own = _own_script(lexicon)
    strangers = np.flatnonzero(lexicon.is_word & ~_has(lexicon.spellings, own))
    spellings = lexicon.spellings.take(strangers)
    for script in _SCRIPTS:
        origins[strangers[_has(spellings, script)]] = names.index(script)
    return origins, names


def _own_script(lexicon: Lexicon) -> str:
    counts = lexicon.counts * lexicon.is_word
    least = np.sort(counts)[-_SCRIPT_VOTERS:][0]
    voters = np.flatnonzero(counts >= max(least, 1))
    spellings = lexicon.spellings.take(voters)
    return max(_SCRIPTS, key=lambda script: counts[voters[_has(spellings, script)]].sum())


def _has(spellings: Strings, script: str) -> Mask:
    return as_mask(pc.match_substring_regex(spellings, _SCRIPTS[script]))
