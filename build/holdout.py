"""Scoring a new model on the lines that were held out of it."""

import random
from pathlib import Path

from swiftype.model.evaluation import Scores, evaluate
from swiftype.model.predictor import Predictor

SCORED_BYTES = 300_000  # About 50,000 words: enough for a figure within half a point.


def score_sample(model: Path, held_out: Path, seed: int) -> Scores:
    share = SCORED_BYTES / max(held_out.stat().st_size, 1)
    draws = random.Random(seed)
    with Predictor(model) as predictor, held_out.open(encoding="utf-8") as lines:
        return evaluate(predictor, (line for line in lines if draws.random() < share))
