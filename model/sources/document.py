"""What the open text's own words expect after one history, as a layer over the model."""

from collections.abc import Callable, Collection, Sequence

from swiftype.model.document_cache import Counts, DocumentMemory

_FEW_WORDS = 10  # In a longer text, a word needs a letter or a context to be a candidate.

# How many words of the document weigh as much as the model does: for a word by itself, after
# one word, and after two. The first share is capped, since it ignores the context.
# Where the model knows less of the context (no word, one, two), the document counts for more.
WORD_PRIOR, PAIR_PRIORS, TRIPLE_PRIORS = 800, (5.0, 35, 100), (1.5, 2, 9)
MOST_WORD_SHARE = 0.17
RECENT_PRIOR = 2500  # The same for the last lines, where the same words come in bursts.
_FIT_POWER, _GREATEST_FIT = 0.65, 30
_LONG_WORDS = 100  # With fewer, the fits would not average out to about one.

_NO_COUNTS: Counts = {}


class Recall:
    def __init__(
        self,
        memories: Sequence[DocumentMemory],
        history: tuple[str, ...],
        known: int,
        rate: Callable[[str], float],
    ) -> None:
        """`known` says how many tokens of the history the n-gram model has a context for.

        `rate` gives a word's share of running text by the model, or 0.
        """
        self._memories = [memory for memory in memories if memory.words and not memory.is_recent]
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
        worth = self.model_share / max(words + WORD_PRIOR, words / MOST_WORD_SHARE)
        self.model_share -= worth * words
        self._rate, self._is_long = rate, words > _LONG_WORDS
        self._singles = [(memory, worth) for memory in self._memories]
        for memory in memories:
            if memory.is_recent:
                worth = self.model_share / (memory.words + RECENT_PRIOR)
                self.model_share -= worth * memory.words
                self._singles.append((memory, worth))

    def adjusted(self, word: str, probability: float) -> float:
        alone = self._alone(word)
        if not alone:
            return probability * self.model_share
        # The text's words are likelier where the model finds that they fit.
        if self._is_long and probability and (rate := self._rate(word)):
            alone *= min((probability / rate) ** _FIT_POWER, _GREATEST_FIT)
        for table, worth in self._tables:
            alone += table.get(word, 0) * worth
        return min(probability * self.model_share + alone, 1.0)

    def has(self, word: str) -> bool:
        return self._alone(word) > 0

    def _alone(self, word: str) -> float:
        total = 0.0
        for memory, worth in self._singles:
            total += memory.by_initial.get(word[0], _NO_COUNTS).get(word, 0) * worth
        return total

    def candidates(self, prefix: str, k: int) -> set[str]:
        last_prefix, lists = self._matching
        # Each further letter only narrows what the one before it left.
        if not (last_prefix and prefix.startswith(last_prefix)):
            tables = [table for table, _ in self._tables]
            for memory, _ in self._singles:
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
