"""The texts that the network has read lately, as a cache, so that no token is read twice."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from swiftype.model.neural.runtime.network import Network

TokenIds = tuple[int, ...]  # The tokens of a text.
Probabilities = NDArray[np.float32]  # The probability of each token to come next.
_SPARE_SLOTS = 16
_KEPT_FOR_PASSES = 4
_ROOT = -1


class PrefixCache:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._slots: dict[tuple[int, int], int] = {}  # By the parent's slot and the token.
        self._last_used = np.zeros(0, np.int64)  # By slot. No child's is later than its parent's.
        self._pass = _KEPT_FOR_PASSES

    def read(
        self, paths: Sequence[TokenIds], most_tokens: int, keep: Sequence[TokenIds] = ()
    ) -> dict[TokenIds, Probabilities]:
        """Take one pass towards the ends of `paths`, and give what follows those it reaches.

        A token gives up its slot once no path, to read or to keep, has held it for some passes.
        """
        self._pass += 1
        for path in (*paths, *keep):
            self._last_used[self._known(path)] = self._pass
        unread = sum(len(path) - len(self._known(path[:-1])) for path in paths)
        free = self._free_slots(min(unread, most_tokens))
        old = self._network.slots
        seen = np.zeros((most_tokens, old + most_tokens), np.bool_)
        tokens: list[int] = []
        rows: dict[int, int] = {}  # Of this pass, by slot.
        reached: dict[TokenIds, int] = {}
        added: dict[tuple[int, int], int] = {}
        for path in paths:
            # Logits are not kept, so the last token is read even if it has been before.
            known = self._known(path[:-1])
            parent, columns = known[-1] if known else _ROOT, known
            for token in path[len(known) :]:
                slot = self._slots.get((parent, token), added.get((parent, token)))
                if slot not in rows and len(tokens) == most_tokens:
                    break
                if slot is None:
                    slot = added[parent, token] = free.pop()
                if slot not in rows:
                    rows[slot] = len(tokens)
                    tokens.append(token)
                parent = slot
                columns.append(old + rows[slot])
                seen[rows[slot], columns] = True
            else:
                reached[path] = rows[parent]
        seen = seen[: len(tokens), : old + len(tokens)]
        logits = self._network.run(tokens, list(rows), seen, list(reached.values()))
        self._slots |= added
        self._last_used[list(rows)] = self._pass
        return dict(zip(reached, map(_softmax, logits), strict=True))

    def tokens_left(self, path: TokenIds) -> int:
        return len(path) - len(self._known(path))

    def _known(self, path: TokenIds) -> list[int]:
        """The slots of as much of the path as has been read."""
        slots, slot, find = [], _ROOT, self._slots.get
        for token in path:
            if (slot := find((slot, token), _ROOT)) == _ROOT:
                break
            slots.append(slot)
        return slots

    def _free_slots(self, needed: int) -> list[int]:
        """Every slot costs time in every pass, so there are never many more than are in use."""
        is_kept = self._last_used > self._pass - _KEPT_FOR_PASSES
        kept = np.flatnonzero(is_kept).tolist()
        is_in_use = is_kept.tolist()
        self._slots = {key: slot for key, slot in self._slots.items() if is_in_use[slot]}
        if needed <= len(is_kept) - len(kept) <= needed + 3 * _SPARE_SLOTS:
            return np.flatnonzero(~is_kept).tolist()
        size = len(kept) + needed + _SPARE_SLOTS
        self._network.rearrange(kept, size)
        moved = {slot: place for place, slot in enumerate(kept)} | {_ROOT: _ROOT}
        self._slots = {(moved[up], token): moved[at] for (up, token), at in self._slots.items()}
        self._last_used = np.pad(self._last_used[kept], (0, size - len(kept)))
        return list(range(len(kept), size))


def _softmax(logits: NDArray[np.float32]) -> Probabilities:
    probabilities: Probabilities = np.exp(logits - logits.max())
    probabilities /= probabilities.sum()
    return probabilities
