"""Keystrokes saved over time, as a few lines of text."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from swiftype.model.personal.store import Day

_ROWS = 6
_BAR_CELLS = 20


def savings_chart(days: Sequence["Day"]) -> str:
    """The latest days, weeks or months: the shortest of those that shows the whole record."""
    if not days:
        return "Keystrokes saved will show here, day by day."
    for name_of in (str, _week_name, _month_name):
        periods: dict[str, list[Day]] = {}
        for day in days:
            periods.setdefault(name_of(day.day), []).append(day)
        if len(periods) <= _ROWS:
            break
    totals = {name: _total(each) for name, each in list(periods.items())[-_ROWS:]}
    most = max(1, *(saved for saved, _ in totals.values()))
    width = len(f"{most:,}")
    rows = [
        f"{name}  {'━' * round(_BAR_CELLS * saved / most):<{_BAR_CELLS}}"
        f"  {saved:>{width},}  {share:>4.0%}"
        for name, (saved, share) in totals.items()
    ]
    saved, share = _total(days)
    return "\n".join([f"Keystrokes saved: {saved:,} ({share:.0%}) since {days[0].day}", *rows])


def _total(days: Sequence["Day"]) -> tuple[int, float]:
    saved = max(sum(day.saved for day in days), 0)
    return saved, saved / max(sum(day.written for day in days), 1)


def _week_name(day: str) -> str:
    when = date.fromisoformat(day)
    return f"Week of {when - timedelta(when.weekday())}"


def _month_name(day: str) -> str:
    return day[:7]
