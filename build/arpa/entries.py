"""The lines of one section of an ARPA file, many at a time, as columns of numbers."""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swiftype.build.arpa.notation import COST_PER_DECADE
from swiftype.build.arrays import Floats, Ints, Mask
from swiftype.model.ngram.store.records import BACKOFF_ZERO, MAX_COST

_LONGEST_QUOTE = 40


class ArpaError(Exception):
    """Whoever knows the file's name makes a `CorpusError` of it."""


class BadLineError(ArpaError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class Entries(NamedTuple):
    words: Ints  # A row of word numbers for each n-gram.
    costs: Ints
    backoffs: Ints  # As a model stores them.
    lines: Ints

    def where(self, is_wanted: Mask) -> "Entries":
        return self if is_wanted.all() else Entries(*(column[is_wanted] for column in self))


def quoted(text: str) -> str:
    return f"'{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}'"


def parse_entries(
    texts: pa.Array, lines: Ints, order: int, is_top: bool, numbers: dict[str, int]
) -> Entries:
    """`texts` are trimmed and not empty. Single words are added to `numbers`."""

    def refuse(row: int, problem: str) -> NoReturn:
        raise BadLineError(lines[row], problem)

    def check(is_bad: Mask, fields: pa.Array, problem: str) -> None:
        if is_bad.any():
            row = int(is_bad.argmax())
            refuse(row, problem.format(quoted(fields[row].as_py())))

    split = pc.ascii_split_whitespace(texts)
    fields, edges = split.flatten(), split.offsets.to_numpy()
    starts, spare = edges[:-1], np.diff(edges) - order - 1
    shape = f"a log probability, {order} word{'s' * (order > 1)} and maybe a back-off weight"
    check((spare < 0) | (spare > 1), texts, f"expected {shape}, not {{}}")

    written = fields.take(starts)
    logs = _floats(written, "log probability", refuse)
    check(~(logs <= 0), written, "a log probability must be 0 or less, not {}")
    written = pc.if_else(spare == 1, fields.take(edges[1:] - 1), "0")
    weights = _floats(written, "back-off weight", refuse)
    check(~(weights < np.inf), written, "{} is no back-off weight")
    check((weights != 0) & is_top, written, "the longest n-grams take no back-off weight, as {} is")

    words = fields.take((starts[:, None] + np.arange(1, order + 1)).ravel()).dictionary_encode()
    distinct = words.dictionary.to_pylist()
    if order == 1:
        known = [numbers.setdefault(word, len(numbers)) for word in distinct]
    else:
        known = [numbers.get(word, -1) for word in distinct]
    found = np.array(known, np.int32)[words.indices.to_numpy()]
    if found.min(initial=0) < 0:
        place = int(found.argmin())
        refuse(place // order, f"the word {quoted(words[place].as_py())} is not among the 1-grams")
    return Entries(found.reshape(-1, order), _costs(logs, 0), _costs(weights, BACKOFF_ZERO), lines)


def _floats(texts: pa.Array, name: str, refuse: Callable[[int, str], NoReturn]) -> Floats:
    try:
        found: Floats = texts.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        row = _first_that_is_no_number(texts)
        text = texts[row].as_py()
        hint = " (write it with a point)" * ("," in text and text[-1].isdigit())
        refuse(row, f"expected a {name}, not {quoted(text)}{hint}")
    return found


def _first_that_is_no_number(texts: pa.Array) -> int:
    """By halving: Arrow does not say which row it refused."""
    low, high = 0, len(texts)
    while high - low > 1:
        middle = (low + high) // 2
        try:
            texts[low:middle].cast(pa.float64())
            low = middle
        except pa.ArrowInvalid:
            high = middle
    return low


def _costs(logs: Floats, zero: int) -> Ints:
    costs = zero - logs.clip(-99, 99) * COST_PER_DECADE
    found: Ints = costs.round().clip(0, MAX_COST).astype(np.uint16)
    return found
