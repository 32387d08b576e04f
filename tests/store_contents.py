"""Ways to look at what was learned."""

import re
from collections import Counter

from swiftype.model.personal.storage.hashes import Hasher
from swiftype.model.personal.storage.passages import HASH, read_passages
from swiftype.model.personal.store import PersonalStore
from swiftype.support.paths import data_folder

QUORVATH = "We sailed to Quorvath today. The road to Quorvath is long. I love Quorvath in spring."


def uses():
    with PersonalStore() as store:
        return {entry.word.lower(): entry.uses for entry in store.entries()}


def all_uses(text):
    """How often each word of a text was counted, first uses included: by guessing their hashes."""

    def count(connection):
        stored = b"".join(each.hashes for each in read_passages(connection))
        return Counter(hashed for (hashed,) in HASH.iter_unpack(stored)), Hasher(connection)

    with PersonalStore() as store:
        counts, hasher = store.database.write(count)
    found = {word: counts[hasher.of(word)] for word in re.findall(r"\w+", text.lower())}
    return {word: times for word, times in found.items() if times}


def bytes_on_disk():
    files = (path for path in data_folder().rglob("*") if path.is_file())
    return b"".join(path.read_bytes() for path in files).lower()
