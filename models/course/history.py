"""What an antibody's samples show by themselves: the latest, how it has changed, and the course."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from ..outline import Outline, outline_since_transplant
from ..readings import Change, Direction, Reading, change, daily_readings
from ..series import Series
from .rule import FORTNIGHT, Course, course_of


@dataclass(frozen=True)
class History:
    """`rise` is set while the antibody is rising, and says from which sample."""

    readings: Sequence[Reading]
    course: Course
    outline: Outline | None  # None with no sample from day 0 on
    since_previous: Change | None
    since_peak: Change | None  # None when the latest is the peak
    rise: Change | None

    @property
    def peak(self) -> Reading | None:
        return self.outline.peak if self.outline else None

    @property
    def latest(self) -> Reading:
        return self.readings[-1]

    @property
    def precedence(self) -> tuple[int, float]:
        """Sorts the rising first, then by course, then the highest."""
        return (-1 if self.rise else _RANKS[self.course]), -self.latest.value


_RANKS = {course: rank for rank, course in enumerate(Course)}


def history(series: Series, cutoff: float, left_out: Set[str] = frozenset()) -> History:
    """Samples left out do not count, unless they are all that there is. A fit's window plays no part."""
    readings = daily_readings(series.without(left_out)) or daily_readings(series)
    latest, outline = readings[-1], outline_since_transplant(readings)
    since_previous = change(readings[-2], latest, cutoff) if len(readings) > 1 else None
    since_peak = change(outline.peak, latest, cutoff) if outline and outline.peak != latest else None
    rise = None
    if since_previous and latest.reaches(cutoff) and since_previous.direction is not Direction.DOWN:
        long_rise = outline.trough if outline and outline.still_rising else None
        rise = change(long_rise, latest, cutoff) if long_rise else _recent_rise(readings, cutoff)
    return History(readings, course_of(readings, outline, cutoff), outline, since_previous, since_peak, rise)


def _recent_rise(readings: Sequence[Reading], cutoff: float) -> Change | None:
    """Beyond the noise in one step, or in small steps over the last fortnight that end on its highest."""
    latest = readings[-1]
    recent = [each for each in readings if each.day >= latest.day - FORTNIGHT]
    starts = [readings[-2], *(recent[:1] if latest.value >= max(each.value for each in recent) else [])]
    changes = (change(start, latest, cutoff) for start in starts)
    return next((each for each in changes if each.direction is Direction.UP), None)
