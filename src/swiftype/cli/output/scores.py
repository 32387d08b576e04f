"""A model's scores as lines of text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # A build starts without the predictor.
    from swiftype.model.evaluation import Scores


def score_lines(scores: "Scores") -> list[str]:
    rows = {
        "Words": f"{scores.words:,}",
        "Keystroke savings": f"{scores.keystroke_savings:.1f}%",
        "Top-1, top-3, top-5": f"{scores.top1:.1f}%, {scores.top3:.1f}%, {scores.top5:.1f}%",
        "Unknown words": f"{scores.unknown_rate:.1f}%",
        "Perplexity": "" if scores.perplexity is None else f"{scores.perplexity:,.1f}",
        "Time for a key": f"{scores.ms_median:.2f} ms (p99 {scores.ms_p99:.2f} ms)",
    }
    return [f"{name:<21}{value}" for name, value in rows.items() if value]
