"""What the predictor answers with."""

from typing import Literal, NamedTuple

Kind = Literal["word", "correction", "phrase"]


class Suggestion(NamedTuple):
    """`text` replaces everything from the offset `start` up to the cursor."""

    text: str
    probability: float
    start: int
    kind: Kind = "word"


class Explanation(NamedTuple):
    """A suggestion, and its probability after each source, in order. The last is `probability`."""

    text: str
    probability: float
    start: int
    kind: Kind
    steps: dict[str, float]
    model: int = 0  # Of several, the number of the one whose sources these are.
