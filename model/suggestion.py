"""What the predictor answers with."""

from typing import Literal, NamedTuple

Kind = Literal["word", "correction", "phrase"]


class Suggestion(NamedTuple):
    """`text` replaces everything from the offset `start` up to the cursor."""

    text: str
    probability: float
    start: int
    kind: Kind = "word"
