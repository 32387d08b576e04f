"""Which uses are new, and which stood in an earlier version of their sentence or their document.

Two sentences are versions of one passage if the shorter has enough of its words, pairs and triples
in the longer. That holds through edits, and through moving, splitting, joining and extending.
Two texts are versions of one document if they have one path, or enough such sentences. Then only
the uses by which the later exceeds the earlier are new, wherever they stand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from swiftype.model.personal.learning.occurrences import Array, are_among
from swiftype.model.personal.storage import passages
from swiftype.model.personal.storage.passages import Passage

# Of the shorter one's distinct hashes, of which a word has three. Short sentences share a good
# deal by chance, so they need the greater share, up to a run of three or four words.
_SHARE, _SHARE_OF_SHORT, _ENOUGH_FOR_SHORT = 1 / 3, 0.6, 7
# So does a short one with a far longer one. Else a long passage would take in ever more text.
_BY_LENGTH, _MOST_SHARE = 0.3, 0.85
_SHARE_ACROSS_FILES = 0.6  # People write much the same sentence in different letters.
_VOTES_SHARE = 0.125  # A pair with fewer votes is not compared.


class TextIdentity(NamedTuple):
    origin: int  # As a passage has it.
    is_whole_document: bool


class Revisions:
    """Passages are numbered: the stored ones first, and then the sentences being learned."""

    def __init__(
        self, stored: Sequence[Passage], hashes: Array, sentence_of: Array, text_of: Array
    ) -> None:
        self._stored, self._first = stored, len(stored)
        self._order = np.argsort(sentence_of, kind="stable")  # Each sentence's rows together.
        self._hashes, self._passage_of = hashes[self._order], sentence_of[self._order] + self._first
        self._is_new = np.ones(len(hashes), bool)
        sizes = [len(each.hashes) // hashes.itemsize for each in stored]
        self._sizes = np.append(sizes, np.bincount(sentence_of)).astype(np.int64)
        self._edges = np.append(0, np.cumsum(self._sizes[self._first :]))
        self._texts = np.full(len(self._sizes), -1)
        self._texts[self._passage_of] = text_of[self._order]
        self._origins = [each.origin for each in stored]
        self._joined: dict[int, int] = {}  # The passage that another has become a part of.
        self._bags: dict[int, Counter[int]] = {}
        self.stored_hashes = np.frombuffer(b"".join(each.hashes for each in stored), "<u8")
        self._holders = np.repeat(np.arange(self._first), sizes)
        if len(hashes) < len(self.stored_hashes):  # Few of the stored matter to a little text.
            is_relevant = are_among(self.stored_hashes, hashes)
            self.stored_hashes = self.stored_hashes[is_relevant]
            self._holders = self._holders[is_relevant]

    def new_uses(self, texts: Sequence[TextIdentity], is_known: Array) -> Array:
        """For each use. Those that are known are not new, and within a text every repeat counts."""
        self._is_new = ~is_known[self._order]
        candidates, documents = defaultdict(list), defaultdict(list)
        for sentence, other, matters in self._candidates():
            candidates[self._texts[sentence]].append((sentence, other, matters))
        for number, origin in enumerate(self._origins):
            documents[origin].append(number)
        text_of = self._texts.tolist()
        for number, run in groupby(range(self._first, len(text_of)), text_of.__getitem__):
            sentences, (origin, is_whole) = list(run), texts[number]
            versions, shared = self._versions(candidates[number], origin)
            size = self._sizes[sentences].sum()
            related = [
                other
                for other, uses in shared.items()
                if is_whole and uses >= _SHARE * min(size, self._sizes[documents[other]].sum())
            ]
            earlier = {n for each in [origin] * is_whole + related for n in documents[each]}
            if earlier:
                self._discount_document(sentences, earlier)
            self._discount({sentence: others - earlier for sentence, others in versions.items()})
            for sentence, others in versions.items():
                if joinable := list(filter(self._is_sentence, others)):
                    self._join(sentence, joinable)
            if origin < 0:
                origin = next(iter(related), origin)
            self._origins += [origin] * len(sentences)
            documents[origin] += sentences
        is_new = np.empty_like(self._is_new)
        is_new[self._order] = self._is_new
        return is_new

    def changes(self, is_new: Array) -> tuple[list[Passage], list[tuple[int, str, bytes]]]:
        """The stored passages that change, and the origin, day and hashes of those to store."""
        parts: dict[int, list[Array]] = defaultdict(list)
        is_new = is_new[self._order]
        counts = np.bincount(self._passage_of[is_new], minlength=len(self._sizes))
        ends, new = np.cumsum(counts).tolist(), self._hashes[is_new]
        for number in np.flatnonzero(counts).tolist():
            parts[self._root(number)].append(new[ends[number] - counts[number] : ends[number]])
        merged = {self._root(each) for each in self._joined if each < self._first}
        days: dict[int, str] = {}
        replaced = []
        for number in sorted({*parts, *self._joined, *merged}):
            if number < self._first:
                root, passage = self._root(number), self._stored[number]
                parts[root].append(self._hashes_of(number))
                days[root] = min(days.get(root, passage.day), passage.day)
                replaced.append(passage)
        day = passages.today()
        # Sorted, so that they do not tell the order of the words.
        packed = (np.sort(np.concatenate(each)).astype("<u8").tobytes() for each in parts.values())
        return replaced, [
            (self._origins[root], days.get(root, day), hashes)
            for root, hashes in zip(parts, packed, strict=True)
        ]

    def _candidates(self) -> Iterator[tuple[int, int, bool]]:
        """Each use votes for the passage of an earlier text that last had the same hash.

        Rare words and phrases thus point to the version before, and common ones scatter.
        """
        texts = self._texts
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
        # A known sentence matters only where it takes up uses that a new one could claim.
        is_open = np.bincount(self._passage_of[self._is_new], minlength=len(texts)) > 0
        matters = are_among(theirs, theirs[is_open[ours]])
        yield from zip(ours.tolist(), theirs.tolist(), matters.tolist(), strict=True)

    def _versions(
        self, candidates: Iterable[tuple[int, int, bool]], origin: int
    ) -> tuple[dict[int, set[int]], Counter[int]]:
        """Each sentence's earlier versions, and how many uses go back to each origin."""
        versions, found = defaultdict(set), set()
        for sentence, other, matters in candidates:
            root, theirs = self._root(other), self._origins[other]
            if matters:
                is_another_file = origin != theirs and min(origin, theirs) > 0
                least = _SHARE_ACROSS_FILES if is_another_file else _SHARE
                bags = self._bag(sentence), self._bag(root)
                if not _are_versions(*bags, least, self._is_sentence(root)):
                    continue
                versions[sentence].add(root)
            found.add((sentence, theirs))
        shared: Counter[int] = Counter()
        for sentence, theirs in found:
            shared[theirs] += self._sizes[sentence] * (theirs != 0)
        return versions, +shared

    def _discount_document(self, sentences: list[int], earlier: set[int]) -> None:
        """As many uses of each hash are old as the earlier passages have. The known ones first."""
        counted = np.sort(np.concatenate([self._counted_hashes(each) for each in earlier]))
        start, end = self._rows(sentences[0]).start, self._rows(sentences[-1]).stop
        rows = start + np.lexsort((self._is_new[start:end], self._hashes[start:end]))
        hashes = self._hashes[rows]
        rank = np.arange(len(rows)) - np.searchsorted(hashes, hashes)
        before = np.searchsorted(counted, hashes, "right") - np.searchsorted(counted, hashes)
        self._is_new[rows[rank < before]] = False

    def _discount(self, versions: dict[int, set[int]]) -> None:
        """Each earlier use accounts for one in this text. Those known to be old claim first."""
        claimed: Counter[tuple[int, int]] = Counter()
        for are_new in (False, True):
            for sentence, others in filter(itemgetter(1), versions.items()):
                rows = self._rows(sentence)
                for row in (np.flatnonzero(self._is_new[rows] == are_new) + rows.start).tolist():
                    hashed = self._hashes.item(row)
                    for other in others:
                        if claimed[other, hashed] < self._bag(other)[hashed]:
                            claimed[other, hashed] += 1
                            self._is_new[row] = False
                            break

    def _join(self, sentence: int, others: Iterable[int]) -> None:
        """Long passages stay apart, though one short sentence is found in both."""
        size = len(self._bags[sentence])
        *rest, longest = sorted(set(map(self._root, others)), key=lambda each: len(self._bag(each)))
        self._bags[sentence] = Counter(self._counted_hashes(sentence).tolist())
        for part in [sentence, *(each for each in rest if len(self._bags[each]) <= size)]:
            self._bags[longest].update(self._bags.pop(part))
            self._joined[part] = longest

    def _is_sentence(self, passage: int) -> bool:
        return passage >= self._first or self._stored[passage].id != passages.MIGRATED

    def _root(self, passage: int) -> int:
        while passage in self._joined:
            passage = self._joined[passage]
        return passage

    def _rows(self, sentence: int) -> slice:
        return slice(*self._edges[sentence - self._first : sentence - self._first + 2].tolist())

    def _hashes_of(self, passage: int) -> Array:
        if passage < self._first:
            return np.frombuffer(self._stored[passage].hashes, "<u8")
        return self._hashes[self._rows(passage)]

    def _counted_hashes(self, passage: int) -> Array:
        hashes = self._hashes_of(passage)
        return hashes if passage < self._first else hashes[self._is_new[self._rows(passage)]]

    def _bag(self, passage: int) -> Counter[int]:
        if passage not in self._bags:
            self._bags[passage] = Counter(self._hashes_of(passage).tolist())
        return self._bags[passage]


def _are_versions(one: Counter[int], other: Counter[int], least: float, is_sentence: bool) -> bool:
    size, longer = sorted([len(one), len(other)])
    share = min(least * (longer / size) ** _BY_LENGTH, _MOST_SHARE) if is_sentence else least
    needed = max(share * size, min(_SHARE_OF_SHORT * size, _ENOUGH_FOR_SHORT))
    return len(one.keys() & other.keys()) >= needed
