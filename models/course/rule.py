"""The rule that names a course. It reads the samples alone, so three are enough and it needs no fit."""

import math
from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile

from ..outline import Outline
from ..readings import Direction, Reading, change
from ..series import ABOVE

FEWEST_DAYS = 3
REBOUND_OVER = 21.0  # the day by which the usual dip and rebound have passed
FORTNIGHT = 14.0


class Course(StrEnum):
    """Those that do not fall come first."""

    RISE_TO_SUSTAINED = "rise_to_sustained"
    SUSTAINED = "sustained"
    TOO_EARLY = "too_early"
    SLOW_MODULATION = "slow_modulation"
    FAST_MODULATION = "fast_modulation"
    NO_RESPONSE = "no_response"


def course_of(readings: Sequence[Reading], outline: Outline | None, cutoff: float) -> Course:
    after = [each for each in readings if each.day >= 0]
    if outline is None or len(after) < FEWEST_DAYS or after[-1].day < REBOUND_OVER:
        return Course.TOO_EARLY
    peak, latest = start_of_fall(outline, cutoff), outline.latest
    half = peak.value / 2
    fallen = change(peak, latest, cutoff).direction is Direction.DOWN
    if not latest.reaches(cutoff) and not fallen:
        return Course.NO_RESPONSE
    if fallen and not (latest.reaches(cutoff) and latest.value > half):
        quick = _days_to_halve([each for each in after if each.day >= peak.day]) <= FORTNIGHT
        return Course.FAST_MODULATION if quick else Course.SLOW_MODULATION

    high = list(takewhile(lambda each: each.reaches(half), reversed(after))) or [latest]
    just_past_peak = fallen and latest.day - peak.day < FORTNIGHT
    if just_past_peak or latest.day - high[-1].day < FORTNIGHT:
        return Course.TOO_EARLY
    return Course.RISE_TO_SUSTAINED if _has_doubled(readings) else Course.SUSTAINED


def start_of_fall(outline: Outline, cutoff: float) -> Reading:
    """The peak; but an antibody that was positive only before the dip fell from there."""
    negative_peak = not outline.peak.reaches(cutoff)
    return outline.before_dip if outline.before_dip and negative_peak else outline.peak


def _days_to_halve(from_peak: Sequence[Reading]) -> float:
    """Between two samples the fall is taken as exponential, or as straight if it ends at zero."""
    peak = before = from_peak[0]
    half = peak.value / 2
    for each in from_peak[1:]:
        if each.value <= half < before.value and each.limit != ABOVE:
            scale = math.log if each.value > 0 else float
            share = (scale(before.value) - scale(half)) / (scale(before.value) - scale(each.value))
            return before.day + share * (each.day - before.day) - peak.day
        before = each
    return math.inf


def _has_doubled(readings: Sequence[Reading]) -> bool:
    """Since the transplant, or since a later trough. The dip of the first weeks does not count."""
    start = next((each for each in reversed(readings) if each.day < 0), readings[0])
    lows = [start, *(each for each in readings if each.day >= REBOUND_OVER)]
    return any(readings[-1].value >= 2 * each.value and each.limit != ABOVE for each in lows)
