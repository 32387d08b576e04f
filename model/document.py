"""The words and phrases of the text being written. They are held in memory only."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from swiftype.model import tokeniser as rules
from swiftype.model.cursor import is_prose
from swiftype.model.sentences import START, Token, line_tokens
from swiftype.model.tokeniser import Tokeniser

WINDOW = 50_000
_BLOCK = 2048
_FEW_WORDS = 10  # In a longer text, a word needs a letter or a context to be a candidate.

# How many words of the document weigh as much as the model does: for a word by itself, after
# one word, and after two. The first share is capped, since it ignores the context.
# Where the model knows less of the context (no word, one, two), the document counts for more.
WORD_PRIOR, PAIR_PRIORS, TRIPLE_PRIORS = 800, (4.0, 25, 70), (1.5, 2, 9)
MOST_WORD_SHARE = 0.13

Counts = dict[str, int]
Use = tuple[Token, Token, Token]  # Two tokens, then the word that followed them.
_NO_COUNTS: Counts = {}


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


class DocumentMemory:
    """Counts of words by themselves and after one and two tokens. Text can be taken out again."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        self.words = 0
        self.changes = 0
        self.by_initial: dict[str, Counts] = {}
        self.after: dict[str, Counts] = {}  # By one token, or by two with a space between.
        self.forms: dict[str, Counts] = {}  # A capital that the position explains is marked "^".

    def add(self, text: str) -> None:
        self.count(self.uses(text, [START, START]), 1)

    def remove(self, text: str) -> None:
        self.count(self.uses(text, [START, START]), -1)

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
    """Keeps a memory in step with the end of a text. The result depends on that text alone."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        self._clear()

    def _clear(self) -> None:
        self.memory = DocumentMemory(self._tokeniser)
        self._blocks: list[str] = []
        self._tail = ""
        self._tail_uses: list[Use] = []
        self._recent = [START, START]
        self._seen = (0, "")

    def follow(self, text: str, start: int, end: int) -> None:
        """Hold the last `WINDOW` characters or so of `text[start:end]`."""
        first = start + max(end - start - WINDOW, 0) // _BLOCK * _BLOCK
        offset, held = self._seen
        if (offset, len(held)) == (first - start, end - first) and text.startswith(held, first):
            return
        # Blocks lie at fixed offsets, so typing changes only the last.
        edges = [_chunk_start(text, at, end) for at in range(first, end + 1, _BLOCK)]
        edges[0] = start if first == start else edges[0]
        *blocks, tail = (text[a:b] for a, b in zip(edges, [*edges[1:], end], strict=True))
        if blocks != self._blocks or not tail.startswith(self._tail):
            self._replace(blocks)
        uses = list(self.memory.uses(tail[len(self._tail) :], self._recent))
        self.memory.count(uses, 1)
        self._tail_uses += uses
        self._tail, self._seen = tail, (first - start, text[first:end])

    def _replace(self, blocks: list[str]) -> None:
        if set(blocks).isdisjoint(self._blocks):
            self._clear()
        self.memory.count(self._tail_uses, -1)
        self._tail, self._tail_uses, self._recent = "", [], [START, START]
        gone = list(self._blocks)
        for block in blocks:
            if block in gone:
                gone.remove(block)
            else:
                self.memory.add(block)
        for block in gone:
            self.memory.remove(block)
        self._blocks = blocks


def _chunk_start(text: str, at: int, end: int) -> int:
    found = text.find(" ", at, min(at + _BLOCK, end))
    return found + 1 if found >= 0 else min(at + _BLOCK, end)


class Recall:
    """What some memories expect after one history, as a part to add to the model's probability."""

    def __init__(
        self, memories: Sequence[DocumentMemory], history: tuple[str, ...], known: int
    ) -> None:
        """`known` says how many tokens of the history the n-gram model has a context for."""
        self._memories = [memory for memory in memories if memory.words]
        self._tables: list[tuple[Counts, float]] = []  # Each with what one occurrence is worth.
        self._matching: tuple[str, list[tuple[Counts, Collection[str]]]] = "", []
        self.model_share = 1.0
        keys = [(history[0], PAIR_PRIORS[min(known, 2)])]
        if len(history) > 1:
            keys.insert(0, (f"{history[1]} {history[0]}", TRIPLE_PRIORS[min(known, 2)]))
        for key, prior in keys:
            if tables := [each.after[key] for each in self._memories if key in each.after]:
                worth = self.model_share / (sum(sum(each.values()) for each in tables) + prior)
                self._tables += [(table, worth) for table in tables]
                self.model_share = worth * prior
        words = sum(memory.words for memory in self._memories)
        self._word_worth = self.model_share / max(words + WORD_PRIOR, words / MOST_WORD_SHARE)
        self.model_share -= self._word_worth * words

    def adjusted(self, word: str, probability: float) -> float:
        return probability * self.model_share + self.part(word)

    def part(self, word: str) -> float:
        total = 0.0
        for memory in self._memories:
            total += memory.by_initial.get(word[0], _NO_COUNTS).get(word, 0) * self._word_worth
        if total:
            for table, worth in self._tables:
                total += table.get(word, 0) * worth
        return total

    def candidates(self, prefix: str, k: int) -> set[str]:
        last_prefix, lists = self._matching
        # Each further letter only narrows what the one before it left.
        if not (last_prefix and prefix.startswith(last_prefix)):
            tables = [table for table, _ in self._tables]
            for memory in self._memories:
                if prefix:
                    tables.append(memory.by_initial.get(prefix[0], _NO_COUNTS))
                elif memory.words <= _FEW_WORDS:
                    tables += memory.by_initial.values()
            lists = [(table, table) for table in tables]
        lists = [(table, [w for w in words if w.startswith(prefix)]) for table, words in lists]
        self._matching = prefix, lists
        found: set[str] = set()
        for table, words in lists:
            if len(words) > k:
                words = sorted(sorted(words), key=table.__getitem__, reverse=True)[:k]
            found.update(words)
        return found

    def forms(self, word: str) -> Counts:
        """How the text writes the word. See `DocumentMemory.forms`."""
        found: Counts = {}
        for memory in self._memories:
            for form, times in memory.forms.get(word, _NO_COUNTS).items():
                found[form] = found.get(form, 0) + times
        return found
