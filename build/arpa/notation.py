"""What reading and writing ARPA agree on."""

import math

from swiftype.model.ngram.store.records import COST_PER_NAT

DATA_MARK, END_MARK = "\\data\\", "\\end\\"
SENTENCE_END = "</s>"
COST_PER_DECADE = COST_PER_NAT * math.log(10)


def section_mark(order: int) -> str:
    return f"\\{order}-grams:"
