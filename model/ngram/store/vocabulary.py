"""A model's words. Ids follow the order of spelling, so a prefix is a range of ids."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache, partial

from swiftype.model.ngram.store import records
from swiftype.model.ngram.store.container import Container
from swiftype.model.ngram.store.records import WORDS_PER_PAGE, WordPage

LAST_CHARACTER = chr(0x10FFFF)  # After a prefix, it sorts past every word that starts so.
_CACHED_PAGES = 1024


def _read_page(container: Container, number: int) -> WordPage:
    return records.unpack_page(container.get(records.page_key(number)) or b"")


class Vocabulary:
    def __init__(self, container: Container, size: int) -> None:
        self._size = size
        index = container.get(records.section_key(records.PAGE_INDEX)) or b""
        self._first_spellings = records.unpack_lines(index)
        self._page = lru_cache(_CACHED_PAGES)(partial(_read_page, container))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        for number in range(len(self._first_spellings)):
            yield from self._page(number).spellings

    def find(self, spelling: str) -> int | None:
        word = self._first_from(spelling)
        return word if word < self._size and self.spelling(word) == spelling else None

    def starting_with(self, prefix: str) -> tuple[int, int]:
        if not prefix:
            return 0, self._size
        return self._first_from(prefix), self._first_from(prefix + LAST_CHARACTER)

    def spelling(self, word: int) -> str:
        return self._page(word // WORDS_PER_PAGE).spellings[word % WORDS_PER_PAGE]

    def spellings(self, low: int, high: int) -> list[str]:
        pages = range(low // WORDS_PER_PAGE, -(-high // WORDS_PER_PAGE))
        found = [spelling for number in pages for spelling in self._page(number).spellings]
        return found[low % WORDS_PER_PAGE :][: high - low]

    def forms(self, word: int) -> tuple[str, str]:
        """The usual written form, and a second common one or the empty string."""
        page, row = self._page(word // WORDS_PER_PAGE), word % WORDS_PER_PAGE
        return page.forms[row] or page.spellings[row], page.second_forms[row]

    def count(self, word: int) -> int:
        return int(self._page(word // WORDS_PER_PAGE).counts[word % WORDS_PER_PAGE])

    def _first_from(self, spelling: str) -> int:
        number = max(bisect_right(self._first_spellings, spelling) - 1, 0)
        return number * WORDS_PER_PAGE + bisect_left(self._page(number).spellings, spelling)
