"""Files that were found and not read, and how a user is told of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from swiftype.model.errors import CorpusError

HOLDS_SECRETS = "holds secrets"
INCLUDING_SECRETS = "--include-private reads such files"
_NAMED_FILES = 5


class LeftOut(NamedTuple):
    name: str
    reason: str


def left_out_lines(left_out: Iterable[LeftOut]) -> list[str]:
    """One line for each reason."""
    by_reason = defaultdict(list)
    for name, reason in left_out:
        by_reason[reason].append(name)
    lines = []
    for reason, names in by_reason.items():
        more = f" and {len(names) - _NAMED_FILES:,} more" * (len(names) > _NAMED_FILES)
        advice = f" ({INCLUDING_SECRETS})" * (reason == HOLDS_SECRETS)
        lines.append(f"Left out ({reason}): {', '.join(names[:_NAMED_FILES])}{more}{advice}")
    return lines


def lack_of_text(problem: str, left_out: Sequence[LeftOut]) -> CorpusError:
    return CorpusError(". ".join([problem, *left_out_lines(left_out)]))
