"""What is taken from each count, worked out from how many n-grams of an order have each count.

A table is indexed by count. Its last entry stands for all greater counts too.
"""

from collections.abc import Sequence

import numpy as np

from swiftype.build.arrays import Floats

KATZ_TRUSTED_ABOVE = 5  # Katz's own choice.
# For a corpus that is too small or too odd for the formulas. The first is KenLM's fallback.
_FIXED_KNESER_NEY = (0.0, 0.5, 1.0, 1.5)
_FIXED_KATZ = (0.0, 0.5)


def chen_goodman(n: Sequence[int]) -> Floats:
    """D1, D2 and D3+ of modified Kneser-Ney (Chen and Goodman 1998, equation 26)."""
    if all(n[1:5]):
        y = n[1] / (n[1] + 2 * n[2])
        found = [count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0.0, *found])
    return np.array(_FIXED_KNESER_NEY)


def good_turing(n: Sequence[int]) -> Floats:
    """After Katz (1987): counts above a limit stay whole, and the rest give up n[1] in all.

    The limit comes down until every count below it loses a part, and none loses all.
    """
    for limit in range(KATZ_TRUSTED_ABOVE, 1, -1):
        beyond = (limit + 1) * n[limit + 1]
        if not all(n[1 : limit + 1]) or beyond >= n[1]:
            continue
        counts = range(1, limit + 1)
        found = [(r - (r + 1) * n[r + 1] / n[r]) * n[1] / (n[1] - beyond) for r in counts]
        if all(0 < taken < count for taken, count in zip(found, counts, strict=True)):
            return np.array([0.0, *found, 0.0])
    return np.array(_FIXED_KATZ)


def none(n: Sequence[int]) -> Floats:
    return np.zeros(1)
