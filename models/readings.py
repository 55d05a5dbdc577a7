"""One reading a day, and whether two readings differ by more than the assay does."""

from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from .series import ABOVE, BELOW, MEASURED, Series
from .window import MEANINGFUL_CHANGE


class Reading(NamedTuple):
    day: float
    value: float
    limit: int = MEASURED

    def reaches(self, level: float) -> bool:
        """A sample such as <2,000 is negative whatever the cut-off."""
        return self.value >= level and self.limit != BELOW


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    WITHIN_NOISE = "within_noise"
    NEGATIVE = "negative"  # both are under the cut-off, where ratios mean little
    UNKNOWN = "unknown"  # a limit hides the change


class Change(NamedTuple):
    """`share` is of the earlier value, and None if that is not positive. With a limit, it is the least."""

    since: Reading
    direction: Direction
    share: float | None
    at_least: bool


def daily_readings(series: Series, left_out: frozenset[tuple[float, float]] = frozenset()) -> list[Reading]:
    """Replicates are averaged. If one of them is a limit, so is their mean."""
    kept = series.select(~series.among(left_out))
    samples = list(map(Reading, kept.days.tolist(), kept.values.tolist(), kept.limits.tolist()))
    if kept.distinct_days == len(kept):
        return samples
    readings = []
    for day, replicates in groupby(samples, itemgetter(0)):
        _, values, limits = zip(*replicates, strict=True)
        readings.append(Reading(day, sum(values) / len(values), (ABOVE in limits) - (BELOW in limits)))
    return readings


def change(earlier: Reading, later: Reading, cutoff: float) -> Change:
    step = later.value - earlier.value
    clear = abs(step) > MEANINGFUL_CHANGE * abs(earlier.value)
    limited = earlier.limit != MEASURED or later.limit != MEASURED
    if not (earlier.reaches(cutoff) or later.reaches(cutoff)):
        direction = Direction.NEGATIVE
    elif clear and step * later.limit >= 0 >= step * earlier.limit:  # a limit may only widen the step
        direction = Direction.UP if step > 0 else Direction.DOWN
    else:
        direction = Direction.UNKNOWN if limited else Direction.WITHIN_NOISE
    return Change(earlier, direction, step / earlier.value if earlier.value > 0 else None, limited)
