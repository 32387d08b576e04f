"""Text as the counts that are learned from it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from swiftype.model import tokeniser as rules
from swiftype.model.personal.learning.secrets import GAP, hide_secrets
from swiftype.model.sentences import START, Token, carries_over, line_tokens
from swiftype.model.tokeniser import UNKNOWN, Tokeniser

DEPTHS = 3  # A word by itself, after one token, and after two. More would give the text away.
_LONGEST_HISTORY = 4
_NOTHING = Token(UNKNOWN, UNKNOWN, 0)

History = tuple[str, ...]  # Folded tokens, the nearest first.


def paragraphs(text: str) -> Iterator[str]:
    """Without their secrets, and with hard-wrapped lines joined."""
    lines: list[str] = []
    for line in [*hide_secrets(re.sub(r"\r\n?", "\n", text)).split("\n"), ""]:
        if lines and not (line.strip() and _goes_on(lines[-1], line)):
            yield " ".join(" ".join(lines).split())
            lines = []
        if line.strip():
            lines.append(line)


def _goes_on(line: str, next_line: str) -> bool:
    # Ending at a sentence's end loses nothing, and lets a file grow without its start changing.
    return not line.rstrip().endswith((".", "?", "!")) and carries_over(line, next_line)


def _tokens(paragraph: str, tokeniser: Tokeniser) -> Iterator[Token]:
    previous = START
    for is_gap, chunks in groupby(paragraph.split(), lambda chunk: GAP in chunk):
        yield from [_NOTHING] if is_gap else line_tokens(" ".join(chunks), tokeniser, previous)
        previous = _NOTHING


@dataclass
class Lesson:
    """What some text in one language adds to the store."""

    language: str
    uses: Counter[str] = field(default_factory=Counter)
    new_words: set[str] = field(default_factory=set)
    grams: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # Last, earlier, word.
    # How many words each depth of the personal model explained, and how many it could have.
    hits: list[float] = field(default_factory=lambda: [0.0] * DEPTHS)
    chances: list[float] = field(default_factory=lambda: [0.0] * DEPTHS)
    _forms: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def read(
        self, paragraph: str, tokeniser: Tokeniser, is_wanted: Callable[[str, bool], bool]
    ) -> list[tuple[History, str]]:
        """Count the words, and give each with its history.

        `is_wanted` is asked about each word, and told whether it is written as a name.
        """
        seen: list[tuple[History, str]] = []
        history: History = (START.spelling,)
        last = START
        for token in _tokens(paragraph, tokeniser):
            word, form, traits = token
            if traits & rules.IS_WORD:
                is_own_case = rules.shows_own_case(last.traits, traits)
                if is_wanted(word, is_own_case and form[0].isupper()):
                    self._count(history, word, form, is_own_case)
                    seen.append((history, word))
                else:
                    word = UNKNOWN
            history = (word,) if token is START else (word, *history[: _LONGEST_HISTORY - 1])
            last = token
        return seen

    def form(self, word: str) -> tuple[str, int]:
        """How the word is mostly written, and by how many votes that leads all other forms."""
        forms = self._forms[word]
        form = max(forms, key=lambda each: (forms[each], each))
        if not forms[form] and word not in self.new_words:  # Only its place gave it capitals.
            return word, 0
        return form, max(2 * forms[form] - forms.total(), 0)

    def _count(self, history: History, word: str, form: str, is_own_case: bool) -> None:
        self.uses[word] += 1
        self._forms[word][form] += is_own_case
        for depth in range(1, min(len(history) + 1, DEPTHS)):
            if history[depth - 1] == UNKNOWN:
                break
            self.grams[history[0], history[1] if depth > 1 else "", word] += 1
