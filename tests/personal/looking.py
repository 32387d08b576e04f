"""Ways to look at what was learned."""

from swiftype.model.locations import data_folder
from swiftype.model.personal.store import PersonalStore

QUORVATH = "We sailed to Quorvath today. The road to Quorvath is long. I love Quorvath in spring."


def uses():
    with PersonalStore() as store:
        return {entry.word.lower(): entry.uses for entry in store.entries()}


def bytes_on_disk():
    files = (path for path in data_folder().rglob("*") if path.is_file())
    return b"".join(path.read_bytes() for path in files).lower()
