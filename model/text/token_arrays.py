"""Many lines as arrays of numbered tokens, for building and for learning."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from swiftype.model.text import tokeniser as rules
from swiftype.model.text.sentences import Token, chunk_cutter
from swiftype.model.text.tokeniser import Tokeniser


class TokenisedLines(NamedTuple):
    types: list[Token]  # The distinct tokens, as written.
    tokens: NDArray[Any]  # The text, as their numbers.
    line_edges: NDArray[Any]  # Where each line starts in it, and then its length.


def tokenise_lines(lines: Sequence[str], tokeniser: Tokeniser) -> TokenisedLines:
    """For a little text. The builder has a faster way for much, but Arrow is slow to load."""
    cut = chunk_cutter(tokeniser)
    by_line = [list(chain.from_iterable(map(cut, line.split(" ")))) for line in lines]
    numbers: dict[Token, int] = {}
    tokens = [numbers.setdefault(token, len(numbers)) for line in by_line for token in line]
    edges = [0, *accumulate(map(len, by_line))]
    return TokenisedLines(list(numbers), np.array(tokens, np.int32), np.array(edges))


def mark_sentences(
    traits: NDArray[Any], line_edges: NDArray[Any]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each token: whether it ends a sentence, and whether the writer chose its capitals."""
    left, right = cast(Any, traits[:-1]), cast(Any, traits[1:])
    is_last, shows_case = np.ones(len(traits), bool), np.zeros(len(traits), bool)
    is_last[:-1] = rules.breaks_between(left, right)
    is_last[line_edges[line_edges > 0] - 1] = True
    shows_case[1:] = rules.shows_own_case(left, right) & ~is_last[:-1]
    return is_last, shows_case
