"""Which uses are new, and which stood in an earlier version of their paragraph.

Two paragraphs are versions of one passage if the shorter has enough of its words, pairs and
triples in the longer. That holds through edits, and through splitting, joining and extending.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np

from swiftype.model.personal.learning.occurrences import Array, are_among
from swiftype.model.personal.storage import passages
from swiftype.model.personal.storage.passages import Passage

# Of the shorter one's distinct hashes, of which a word has three. Short paragraphs share a good
# deal by chance, so they need the greater share, up to a run of three or four words.
_SHARE, _SHARE_OF_SHORT, _ENOUGH_FOR_SHORT = 1 / 3, 0.6, 7
# So does a short one with a far longer one. Else a long passage would take in ever more text.
_BY_LENGTH, _MOST_SHARE = 0.3, 0.85
_VOTES_SHARE = 0.125  # A pair with fewer votes is not compared.


class Revisions:
    """Passages are numbered: the stored ones first, and then the paragraphs being learned."""

    def __init__(
        self, stored: Sequence[Passage], hashes: Array, paragraph_of: Array, is_new: Array
    ) -> None:
        """`is_new` is false for the uses in a paragraph that is known by its fingerprint."""
        self._stored, self._hashes, self._first = stored, hashes, len(stored)
        self.is_new = is_new.copy()
        sizes = [len(each.hashes) // hashes.itemsize for each in stored]
        self.stored_hashes = np.frombuffer(b"".join(each.hashes for each in stored), "<u8")
        self._holders = np.repeat(np.arange(self._first), sizes)
        self._passage_of = paragraph_of + self._first
        self._sizes = np.append(sizes, np.bincount(paragraph_of)).astype(np.int64)
        self._edges = np.append(0, np.cumsum(self._sizes[self._first :]))
        self._joined: dict[int, int] = {}  # The passage that another has become a part of.
        self._bags: dict[int, Counter[int]] = {}
        # Few of the stored hashes matter to a little text.
        if len(hashes) < len(self.stored_hashes):
            is_relevant = are_among(self.stored_hashes, hashes)
            self.stored_hashes = self.stored_hashes[is_relevant]
            self._holders = self._holders[is_relevant]

    def discount_earlier_versions(self, text_of: Array) -> None:
        """Mend `is_new`. `text_of` has each use's text: within one, every repeat counts."""
        texts = np.full(len(self._sizes), -1)
        texts[self._passage_of] = text_of
        for _, pairs in groupby(self._candidates(texts), lambda pair: texts[pair[0]]):
            versions = defaultdict(set)
            for paragraph, other in pairs:
                root = self._root(other)
                if _are_versions(self._bag(paragraph), self._bag(root), self._is_paragraph(root)):
                    versions[paragraph].add(root)
            self._discount(versions)
            for paragraph, others in versions.items():
                if paragraphs := list(filter(self._is_paragraph, others)):
                    self._join(paragraph, paragraphs)

    def changes(self) -> tuple[list[Passage], list[tuple[str, bytes]]]:
        """The stored passages that have changed, and the day and hashes of those to store."""
        parts: dict[int, list[Array]] = defaultdict(list)
        counts = np.bincount(self._passage_of[self.is_new], minlength=len(self._sizes))
        ends, new = np.cumsum(counts).tolist(), self._hashes[self.is_new]
        for number in np.flatnonzero(counts).tolist():
            parts[self._root(number)].append(new[ends[number] - counts[number] : ends[number]])
        merged = {self._root(each) for each in self._joined if each < self._first}
        days: dict[int, str] = {}
        replaced = []
        for number in sorted({*parts, *self._joined, *merged}):
            if number < self._first:
                root, passage = self._root(number), self._stored[number]
                parts[root].append(np.frombuffer(passage.hashes, "<u8"))
                days[root] = min(days.get(root, passage.day), passage.day)
                replaced.append(passage)
        day = passages.today()
        # Sorted, so that they do not tell the order of the words.
        return replaced, [
            (days.get(root, day), np.sort(np.concatenate(each)).astype("<u8").tobytes())
            for root, each in parts.items()
        ]

    def _candidates(self, texts: Array) -> Iterator[tuple[int, int]]:
        """Each use votes for the passage of an earlier text that last had the same hash.

        Rare words and phrases thus point to the version before, and common ones scatter.
        """
        if not len(self._holders) and texts[self._passage_of[0]] == texts[self._passage_of[-1]]:
            return
        hashes = np.concatenate([self.stored_hashes, self._hashes])
        order = np.argsort(hashes, kind="stable")
        hashes, holders = hashes[order], np.append(self._holders, self._passage_of)[order]
        repeats = np.append(False, hashes[1:] == hashes[:-1])
        starts_text = ~repeats | np.append(True, np.diff(texts[holders]) != 0)
        start = np.maximum.accumulate(np.where(starts_text, np.arange(len(hashes)), 0))
        votes = repeats[start]
        pairs, counts = np.unique(
            holders[votes] * len(texts) + holders[start[votes] - 1], return_counts=True
        )
        ours, theirs = np.divmod(pairs, len(texts))
        is_likely = counts >= _VOTES_SHARE * np.minimum(self._sizes[ours], self._sizes[theirs])
        ours, theirs = ours[is_likely], theirs[is_likely]
        # A known paragraph matters only where it takes up uses that a new one could claim.
        is_open = np.bincount(self._passage_of[self.is_new], minlength=len(texts)) > 0
        matters = are_among(theirs, theirs[is_open[ours]])
        yield from zip(ours[matters].tolist(), theirs[matters].tolist(), strict=True)

    def _discount(self, versions: dict[int, set[int]]) -> None:
        """Each earlier use accounts for one in this text. Those known to be old claim first."""
        claimed: Counter[tuple[int, int]] = Counter()
        for are_new in (False, True):
            for paragraph, others in versions.items():
                rows = self._rows(paragraph)
                chosen = np.flatnonzero(self.is_new[rows] == are_new) + rows.start
                for other in others:
                    bag, left = self._bags[other], []
                    for row, hashed in zip(
                        chosen.tolist(), self._hashes[chosen].tolist(), strict=True
                    ):
                        if hashed in bag and claimed[other, hashed] < bag[hashed]:
                            claimed[other, hashed] += 1
                            self.is_new[row] = False
                        else:
                            left.append(row)
                    chosen = np.array(left, np.int64)

    def _join(self, paragraph: int, others: Iterable[int]) -> None:
        """Long passages stay apart, though one short paragraph is found in both."""
        size, rows = len(self._bags[paragraph]), self._rows(paragraph)
        *rest, longest = sorted(set(map(self._root, others)), key=lambda each: len(self._bag(each)))
        self._bags[paragraph] = Counter(self._hashes[rows][self.is_new[rows]].tolist())
        for part in [paragraph, *(each for each in rest if len(self._bags[each]) <= size)]:
            self._bags[longest].update(self._bags.pop(part))
            self._joined[part] = longest

    def _is_paragraph(self, passage: int) -> bool:
        return passage >= self._first or self._stored[passage].id != passages.MIGRATED

    def _root(self, passage: int) -> int:
        while passage in self._joined:
            passage = self._joined[passage]
        return passage

    def _rows(self, paragraph: int) -> slice:
        return slice(*self._edges[paragraph - self._first : paragraph - self._first + 2].tolist())

    def _bag(self, passage: int) -> Counter[int]:
        if passage not in self._bags:
            if passage < self._first:
                hashes = np.frombuffer(self._stored[passage].hashes, "<u8")
            else:
                hashes = self._hashes[self._rows(passage)]
            self._bags[passage] = Counter(hashes.tolist())
        return self._bags[passage]


def _are_versions(one: Counter[int], other: Counter[int], is_paragraph: bool) -> bool:
    size, longer = sorted([len(one), len(other)])
    share = min(_SHARE * (longer / size) ** _BY_LENGTH, _MOST_SHARE) if is_paragraph else _SHARE
    needed = max(share * size, min(_SHARE_OF_SHORT * size, _ENOUGH_FOR_SHORT))
    return len(one.keys() & other.keys()) >= needed
