"""One reading a day, and whether two readings differ by more than the assay does."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from .series import ABOVE, BELOW, MEASURED, Series

MEANINGFUL_CHANGE = 0.25  # smaller changes in MFI are within the assay's own variation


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


def daily_readings(series: Series) -> list[Reading]:
    """Replicates are averaged. If one of them is a limit, so is their mean."""
    samples = list(map(Reading, series.days.tolist(), series.values.tolist(), series.limits.tolist()))
    if series.distinct_days == len(series):
        return samples
    readings = []
    for day, replicates in groupby(samples, itemgetter(0)):
        _, values, limits = zip(*replicates, strict=True)
        readings.append(Reading(day, sum(values) / len(values), (ABOVE in limits) - (BELOW in limits)))
    return readings


def highest(readings: Iterable[Reading]) -> Reading:
    """The first of equals, but the last on a plateau of `>` limits."""
    return max(
        readings, key=lambda each: (each.limit != BELOW, each.value, each.limit, each.day * each.limit)
    )


def lowest(readings: Iterable[Reading]) -> Reading:
    """The first of equals."""
    return min(readings, key=lambda each: (each.limit == ABOVE, each.value, each.limit))


def falls(earlier: Reading, later: Reading) -> bool:
    """By more than assay noise. A limit may only widen the step."""
    clear = earlier.value - later.value > MEANINGFUL_CHANGE * abs(earlier.value)
    return clear and earlier.limit != BELOW and later.limit != ABOVE


def rises(earlier: Reading, later: Reading) -> bool:
    """By more than assay noise. A limit may only widen the step."""
    clear = later.value - earlier.value > MEANINGFUL_CHANGE * abs(earlier.value)
    return clear and earlier.limit != ABOVE and later.limit != BELOW


def change(earlier: Reading, later: Reading, cutoff: float) -> Change:
    limited = earlier.limit != MEASURED or later.limit != MEASURED
    if not (earlier.reaches(cutoff) or later.reaches(cutoff)):
        direction = Direction.NEGATIVE
    elif rises(earlier, later):
        direction = Direction.UP
    elif falls(earlier, later):
        direction = Direction.DOWN
    else:
        direction = Direction.UNKNOWN if limited else Direction.WITHIN_NOISE
    share = (later.value - earlier.value) / earlier.value if earlier.value > 0 else None
    return Change(earlier, direction, share, limited)
