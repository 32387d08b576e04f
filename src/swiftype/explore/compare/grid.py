"""The settings to try: every combination of the values given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from swiftype.build.options import SMOOTHING_METHODS, BuildOptions, parse_amount

_USUAL_ORDER = BuildOptions.order
_OPEN = (None,)


class Setting(NamedTuple):
    order: int
    smoothing: str
    min_count: int | None
    sample: str | None
    left_out: str | None  # A pattern, as for `exclude`.

    def applied_to(self, options: BuildOptions) -> BuildOptions:
        fields = self._asdict()
        exclude = [*options.exclude, *filter(None, [fields.pop("left_out")])]
        return replace(options, **fields, exclude=exclude)


# Single words by their counts alone. Witten-Bell keeps their ranks, and gives true probabilities.
BASELINE = Setting(1, "witten-bell", None, None, None)


@dataclass(frozen=True, kw_only=True)
class Grid:
    """What is not given stays as in a plain build. If nothing is given, the order varies."""

    orders: Sequence[int] = ()
    smoothings: Sequence[str] = ()
    min_counts: Sequence[int] = ()
    samples: Sequence[str] = ()
    leave_out: Sequence[str] = ()  # One at a time, beside a model of all the sources.

    @property
    def largest_sample(self) -> str | None:
        """Any share is taken to be more than any number of lines."""
        amounts = {sample: parse_amount("--sample", sample) for sample in self.samples}
        return max(amounts, key=lambda s: (amounts[s].share or 0, amounts[s].number), default=None)

    def settings(self) -> list[Setting]:
        others = (self.smoothings, self.min_counts, self.samples)
        is_varied = self.leave_out or any(len(each) > 1 for each in others)
        orders = self.orders or ([_USUAL_ORDER] if is_varied else range(2, _USUAL_ORDER + 1))
        combinations = product(
            [None, *self.leave_out],
            self.samples or _OPEN,
            self.smoothings or SMOOTHING_METHODS[:1],
            self.min_counts or _OPEN,
            orders,
        )
        found = (
            Setting(order, method, least, sample, out)
            for out, sample, method, least, order in combinations
        )
        return list(dict.fromkeys(found))


def by_text(settings: Sequence[Setting]) -> list[list[Setting]]:
    """Settings that are built from the same text, and so from one count."""
    groups: dict[object, list[Setting]] = {}
    for setting in settings:
        groups.setdefault((setting.sample, setting.left_out), []).append(setting)
    return list(groups.values())


def serving_all(group: Sequence[Setting]) -> Setting:
    """What to count for, so that the counts have all that any of the group needs."""
    needs_singletons = any(setting.min_count == 1 for setting in group)
    order = max(setting.order for setting in group)
    return group[0]._replace(order=order, min_count=1 if needs_singletons else None)
