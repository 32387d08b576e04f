"""Identifiers: names that the tokeniser cuts up, such as `retry_timeout`, `log4j` and `C++`."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable

import regex

from swiftype.model.text.tokeniser import MAX_WORD_LENGTH

_PART = r"\w++(?:'\w++)*+"
_IDENTIFIER = regex.compile(rf"(?=.*\p{{L}})\.?{_PART}(?:[-./&]{_PART})*+(?:\+\+?|#)?")
# A whole chunk but for the marks around it, so that no part of an address is taken.
_SNAKE_CASE = re.compile(r"(?<!\S)[(\[`'\"*]*+([^\W\d_]\w*_[^\W_]+)(?=[^\w\s]*+(?!\S))")
_MOST_SCANNED = 1000  # Of the names with one prefix, so that a key's time has a bound.


def is_identifier(text: str) -> bool:
    """A plain word passes too. An e-mail address or a link does not."""
    return len(text) <= MAX_WORD_LENGTH and bool(_IDENTIFIER.fullmatch(text))


def snake_case_names(text: str) -> list[str]:
    return list(filter(is_identifier, _SNAKE_CASE.findall(text))) if "_" in text else []


class PrefixIndex:
    """Counted names, as written, to be found by their start in any case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.counts = dict.fromkeys(names, 1)
        self.total = len(self.counts)
        self._sorted = sorted((name.lower(), name) for name in self.counts)

    def count(self, name: str, change: int) -> None:
        before = self.counts.pop(name, 0)
        after = max(before + change, 0)
        self.total += after - before
        if after:
            self.counts[name] = after
        if after and not before:
            insort(self._sorted, (name.lower(), name))
        elif before and not after:
            del self._sorted[bisect_left(self._sorted, (name.lower(), name))]

    def starting_with(self, prefix: str, k: int) -> list[str]:
        """The commonest first."""
        prefix = prefix.lower()
        low = bisect_left(self._sorted, (prefix,))
        high = bisect_left(self._sorted, (prefix + "\U0010ffff",), low)
        names = [name for _, name in self._sorted[low : min(high, low + _MOST_SCANNED)]]
        return sorted(names, key=self.counts.__getitem__, reverse=True)[:k]
