"""The words and phrases of the text being written. They are held in memory only."""

from collections.abc import Iterable, Iterator

from swiftype.model.text import tokeniser as rules
from swiftype.model.text.cursor import is_prose
from swiftype.model.text.identifiers import PrefixIndex, snake_case_names
from swiftype.model.text.sentences import START, Token, line_tokens
from swiftype.model.text.tokeniser import Tokeniser

WINDOW = 50_000
RECENT = 1000
_BLOCK = 2048

Counts = dict[str, int]
Use = tuple[Token, Token, Token]  # Two tokens, then the word that followed them.


def _count(table: dict[str, Counts], key: str, word: str, change: int) -> None:
    counts = table.get(key)
    if counts is None:
        counts = table[key] = {}
    total = counts.get(word, 0) + change
    if total > 0:
        counts[word] = total
    else:
        counts.pop(word, None)
        if not counts:
            del table[key]


class DocumentCache:
    """Counts of words by themselves and after one and two tokens. Text can be taken out again."""

    def __init__(self, tokeniser: Tokeniser, is_recent: bool = False) -> None:
        self._tokeniser = tokeniser
        self.is_recent = is_recent  # It repeats the last lines of the others, to stress them.
        self.words = 0
        self.changes = 0
        self.by_initial: dict[str, Counts] = {}
        self.after: dict[str, Counts] = {}  # By one token, or by two with a space between.
        self.forms: dict[str, Counts] = {}  # A capital that the position explains is marked "^".
        self.identifiers = PrefixIndex()
        # For a commit message: the plain words of its diff, and where the cursor is.
        self.diff_words = PrefixIndex()
        self.is_at_subject = False

    def add(self, text: str) -> None:
        self._count_text(text, 1)

    def remove(self, text: str) -> None:
        self._count_text(text, -1)

    def _count_text(self, text: str, change: int) -> None:
        self.count(self.uses(text, [START, START]), change)
        for name in snake_case_names(text):
            self.identifiers.count(name, change)

    def uses(self, text: str, recent: list[Token]) -> Iterator[Use]:
        """`recent` holds the two tokens before the text, and is left holding its last two."""
        for number, line in enumerate(text.split("\n")):
            if number:
                recent[:] = START, START
            # The parts of a path or an address are not words to offer.
            prose = " ".join([chunk if is_prose(chunk) else "0" for chunk in line.split()])
            for token in line_tokens(prose, self._tokeniser, recent[1]):
                if token.traits & rules.IS_WORD:
                    yield recent[0], recent[1], token
                recent[:] = (START if token is START else recent[1]), token

    def count(self, uses: Iterable[Use], change: int) -> None:
        for earlier, last, (word, form, traits) in uses:
            self.words += change
            self.changes += 1
            _count(self.by_initial, word[0], word, change)
            _count(self.after, last.spelling, word, change)
            if last is not START:
                _count(self.after, f"{earlier.spelling} {last.spelling}", word, change)
            is_own = rules.shows_own_case(last.traits, traits)
            _count(self.forms, word, form if is_own else "^" + form, change)


class TextWindow:
    """Keeps a cache in step with the end of a text. The result depends on that text alone."""

    def __init__(self, tokeniser: Tokeniser, is_recent: bool = False) -> None:
        self._tokeniser, self._is_recent = tokeniser, is_recent
        self._size, self._block = (RECENT, _BLOCK // 4) if is_recent else (WINDOW, _BLOCK)
        self._clear()

    def _clear(self) -> None:
        self.cache = DocumentCache(self._tokeniser, self._is_recent)
        self._blocks: list[str] = []
        self._tail = ""
        self._tail_uses: list[Use] = []
        self._recent = [START, START]
        self._seen = (0, "")

    def follow(self, text: str, start: int, end: int) -> None:
        """Hold about the window's size of the end of `text[start:end]`."""
        block, excess = self._block, end - start - self._size
        first = start + excess // block * block if excess > 0 else start
        offset, held = self._seen
        if (offset, len(held)) == (first - start, end - first) and text.startswith(held, first):
            return
        # Blocks lie at fixed offsets, so typing changes only the last.
        edges = [
            _chunk_start(text, at, min(at + block, end)) for at in range(first, end + 1, block)
        ]
        edges[0] = start if first == start else edges[0]
        *blocks, tail = (text[a:b] for a, b in zip(edges, [*edges[1:], end], strict=True))
        if blocks != self._blocks or not tail.startswith(self._tail):
            self._replace(blocks)
        uses = list(self.cache.uses(tail[len(self._tail) :], self._recent))
        self.cache.count(uses, 1)
        self._tail_uses += uses
        self._tail, self._seen = tail, (first - start, text[first:end])

    def _replace(self, blocks: list[str]) -> None:
        if set(blocks).isdisjoint(self._blocks):
            self._clear()
        self.cache.count(self._tail_uses, -1)
        self._tail, self._tail_uses, self._recent = "", [], [START, START]
        gone = list(self._blocks)
        for block in blocks:
            if block in gone:
                gone.remove(block)
            else:
                self.cache.add(block)
        for block in gone:
            self.cache.remove(block)
        self._blocks = blocks


def _chunk_start(text: str, at: int, end: int) -> int:
    found = text.find(" ", at, end)
    return found + 1 if found >= 0 else end
