"""What the samples show by themselves: their peak, and whether they fell, rose, or rose again.

This is the one place that decides it. The window, the headline and the clinic's pages all start from here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate

from .readings import MEANINGFUL_CHANGE, Reading, falls, highest, lowest, rises
from .series import ABOVE, BELOW

_LAST_DAY_OF_DIP, _LAST_DAY_OF_REBOUND = 7, 30
_LEAST_MOVE = 0.1  # of the range, so that noise around a low level is neither a rise nor a fall
_LARGEST_WAVE = 0.3  # of the fall; a rise that regains more, and stays, is a rebound
_SWING_BACK = 0.4  # of a rise; a wave that gives back this much is an oscillation
_STEPS_OF_CLIMB = 3  # the latest, which together may make a clear rise
_FEWEST_TO_SMOOTH = 9  # a shorter series has no samples to spare


class Trend(StrEnum):
    FELL = "fell"
    ROSE_AGAIN = "rose_again"  # after a fall
    ROSE = "rose"  # and has not clearly fallen
    STEADY = "steady"


@dataclass(frozen=True)
class Outline:
    trend: Trend
    peak: Reading
    start: Reading  # of what the models describe: the peak, an earlier fall, or a steady series' first
    latest: Reading
    trough: Reading | None = None  # from which it rose
    still_rising: bool = False
    end_of_fall: Reading | None = None  # set when a rebound follows, which is too large to be a wave
    before_dip: Reading | None = None  # set when the first days were higher than the peak

    def reaches(self, level: float) -> bool:
        return (self.before_dip or self.peak).reaches(level)

    @property
    def ends_lower(self) -> bool:
        """Clearly lower than its start."""
        return falls(self.start, self.latest)

    @property
    def has_fallen(self) -> bool:
        return self.trend in (Trend.FELL, Trend.ROSE_AGAIN)


def outline_since_transplant(readings: Sequence[Reading]) -> Outline | None:
    """From day 0 on, and past the dip of the first week; None with no such reading."""
    after = [each for each in readings if each.day >= 0]
    if not after:
        return None
    dip = _place_of_dip(after)
    outline = outline_of(after[dip:])
    if dip and (earlier := highest(after[:dip])).value > outline.peak.value:
        return replace(outline, before_dip=earlier)
    return outline


def outline_of(readings: Sequence[Reading]) -> Outline:
    """Of all these readings, of which there must be one."""
    peak, latest = highest(readings), readings[-1]
    place = readings.index(peak)
    if any(falls(peak, later) for later in readings[place + 1 :]):
        return _after_fall(readings[place:])
    if fall := _earlier_fall(readings[:place], peak):
        start, trough = fall
        end = _last_before_rise(readings[:place], trough)
        return Outline(Trend.ROSE_AGAIN, peak, start, latest, trough, _still_rising(readings, trough), end)
    trough = lowest(readings[: place + 1])
    if rises(trough, latest):
        foot = _foot_of_rise(readings[: place + 1], trough)
        return Outline(Trend.ROSE, peak, peak, latest, foot, _still_rising(readings, trough))
    return Outline(Trend.STEADY, peak, readings[0], latest)


def _place_of_dip(readings: Sequence[Reading]) -> int:
    """The first week's lowest reading that the usual rebound follows; with none, the first."""
    early = [each for each in readings if each.day <= _LAST_DAY_OF_REBOUND]
    least = _LEAST_MOVE * max((each.value for each in early), default=0)
    dips = [
        each
        for place, each in enumerate(early)
        if each.day <= _LAST_DAY_OF_DIP
        and any(rises(each, later) and later.value - each.value > least for later in early[place + 1 :])
    ]
    return readings.index(lowest(dips)) if dips else 0


def _after_fall(from_peak: Sequence[Reading]) -> Outline:
    peak, latest = from_peak[0], from_peak[-1]
    fell = Outline(Trend.FELL, peak, peak, latest)
    between = _typical_values(from_peak)
    if not between or latest.limit == BELOW or not falls(peak, Reading(peak.day, low := min(between))):
        return fell
    fall, rise = peak.value - low, latest.value - low
    if rise <= max(2 * MEANINGFUL_CHANGE * abs(low), _LEAST_MOVE * fall):
        return fell

    since = [*between[between.index(low) :], latest.value]
    crest = max(since)
    given_back = max(top - value for top, value in zip(accumulate(since, max), since, strict=True))
    rebounded = rise > _LARGEST_WAVE * fall and given_back < _SWING_BACK * (crest - low)
    near_crest = crest in since[-_STEPS_OF_CLIMB:] and not falls(Reading(latest.day, crest), latest)
    if not (rebounded or near_crest):
        return fell  # a wave, which has passed
    trough = lowest(from_peak[1:-1])
    end = _last_before_rise(from_peak, trough._replace(value=low)) if rebounded else None
    return Outline(Trend.ROSE_AGAIN, peak, peak, latest, trough, _still_rising(from_peak, trough), end)


def _typical_values(readings: Sequence[Reading]) -> list[float]:
    """Of all between the peak and the last. Medians of three, so that one low sample makes no trough."""
    # A `>` limit is no trough either, however low its number.
    values = [readings[0].value if each.limit == ABOVE else each.value for each in readings]
    if len(values) < _FEWEST_TO_SMOOTH:
        return values[1:-1]
    return [sorted(three)[1] for three in zip(values, values[1:], values[2:], strict=False)]


def _earlier_fall(before_peak: Sequence[Reading], peak: Reading) -> tuple[Reading, Reading] | None:
    """The two ends of the largest fall to a half or less. A smaller one may be noise on the way up."""
    tops = accumulate(before_peak, lambda top, each: highest([top, each]))
    halvings = [
        (top, each)
        for top, each in zip(tops, before_peak, strict=True)
        if falls(top, each) and top.value - each.value >= max(top.value / 2, _LEAST_MOVE * peak.value)
    ]
    return max(halvings, key=lambda pair: pair[0].value - pair[1].value, default=None)


def _last_before_rise(readings: Sequence[Reading], trough: Reading) -> Reading:
    return next(each for each in reversed(readings) if not rises(trough, each))


def _foot_of_rise(to_peak: Sequence[Reading], trough: Reading) -> Reading:
    """The last reading that is still near the trough, or where the steady climb through that one began."""
    near = trough.value + _LEAST_MOVE * (to_peak[-1].value - trough.value)
    place = max(place for place, each in enumerate(to_peak) if each.value <= near or each == trough)
    while place and to_peak[place - 1].value < to_peak[place].value:
        place -= 1
    return to_peak[place] if rises(to_peak[place], to_peak[-1]) else trough


def _still_rising(readings: Sequence[Reading], trough: Reading) -> bool:
    """The latest is the highest since the trough, and ends a clear climb that has not lost half its pace."""
    since = readings[readings.index(trough) :]
    latest = since[-1]
    return highest(since) == latest and any(
        rises(start, latest) and latest.value - since[-2].value >= (latest.value - start.value) / steps / 2
        for steps, start in enumerate(reversed(since[-1 - _STEPS_OF_CLIMB : -1]), 1)
    )
