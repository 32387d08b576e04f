"""What a comparison found, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from swiftype.build.estimate.smoothing import METHODS
from swiftype.explore.compare.bootstrap import CONFIDENCE, Bootstrap, Interval
from swiftype.explore.compare.folds import DEV, TEST
from swiftype.explore.compare.grid import Setting
from swiftype.explore.compare.trials import Measurements
from swiftype.model.evaluation import Sums, scores_of

SAVINGS = "keystroke_savings"
MEASURES = (SAVINGS, "top1", "top3", "top5", "perplexity", "unknown_rate")


class Result(NamedTuple):
    setting: Setting
    min_count: int  # As it was applied, also where the setting leaves it open.
    scores: dict[str, Interval | None]  # By measure, on the test lines.
    lead: Interval  # In savings, over the winner, on the same lines.
    dev_savings: float | None
    ms_median: float
    ms_p99: float
    size: int  # From here on, means over the folds.
    ngrams: int
    training_words: int
    build_seconds: float

    def as_json(self) -> dict[str, Any]:
        plain = self._asdict()
        scores = plain.pop("scores") | {"lead": plain.pop("lead")}
        values = {name: found and found.value for name, found in scores.items()}
        intervals = {name: found and [found.low, found.high] for name, found in scores.items()}
        return {**plain.pop("setting")._asdict(), **values, **plain, "intervals": intervals}


@dataclass(frozen=True)
class Comparison:
    results: list[Result]  # In the grid's order.
    winner: Result
    baseline: Result
    folds: int | None
    seed: int
    words: int  # Of the test lines.
    lines: int

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "results": [each.as_json() for each in self.results],
            "winner": self.winner.as_json(),
            "baseline": self.baseline.as_json(),
            "confidence": CONFIDENCE,
        }


def summarise(
    measures: Mapping[Setting, Measurements],
    settings: Sequence[Setting],
    baseline: Setting,
    folds: int | None,
    seed: int,
) -> Comparison:
    """The dev lines choose the winner, so that its test figures owe nothing to the choice."""

    def rank_key(setting: Setting) -> tuple[int, int]:
        found = measures[setting]
        return _total(found.lines[TEST if folds else DEV]).keys_saved, -sum(found.sizes)

    winner = max(settings, key=rank_key)
    tests = {setting: Bootstrap(each.lines[TEST], seed) for setting, each in measures.items()}

    def result(setting: Setting) -> Result:
        found, test = measures[setting], tests[setting]
        scores: dict[str, Interval | None] = {name: test.interval(name) for name in MEASURES}
        if not METHODS[setting.smoothing].sums_to_one:
            scores["perplexity"] = None
        dev = scores_of(_total(found.lines[DEV]), found.key_seconds)
        return Result(
            setting=setting,
            min_count=found.min_count,
            scores=scores,
            lead=test.lead_over(tests[winner], SAVINGS),
            dev_savings=None if folds else dev.keystroke_savings,
            ms_median=dev.ms_median,
            ms_p99=dev.ms_p99,
            size=round(fmean(found.sizes)),
            ngrams=round(fmean(found.ngrams)),
            training_words=round(fmean(found.words)),
            build_seconds=fmean(found.build_seconds),
        )

    results = {setting: result(setting) for setting in measures}
    lines = measures[winner].lines[TEST]
    return Comparison(
        results=[results[setting] for setting in settings],
        winner=results[winner],
        baseline=results[baseline],
        folds=folds,
        seed=seed,
        words=_total(lines).words,
        lines=len(lines),
    )


def _total(lines: Sequence[Sums]) -> Sums:
    return Sums(*map(sum, zip(*lines, strict=True)))
