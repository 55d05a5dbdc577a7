"""What an antibody's samples show by themselves: the latest, how it has changed, and the course."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..readings import Change, Direction, Reading, change, daily_readings
from ..series import Series, Settings
from ..verdicts import Verdict
from ..window import choose_window
from .rule import FORTNIGHT, Course, course_of, peak_of


@dataclass(frozen=True)
class History:
    """`rise` is set while the antibody is rising, and says from which sample."""

    readings: Sequence[Reading]
    course: Course
    peak: Reading | None
    since_previous: Change | None
    since_peak: Change | None  # None when the latest is the peak
    rise: Change | None

    @property
    def latest(self) -> Reading:
        return self.readings[-1]

    @property
    def precedence(self) -> tuple[int, float]:
        """Sorts the rising first, then by course, then the highest."""
        return (-1 if self.rise else _RANKS[self.course]), -self.latest.value


_RANKS = {course: rank for rank, course in enumerate(Course)}


def history(series: Series, cutoff: float, left_out: frozenset[tuple[float, float]] = frozenset()) -> History:
    """Samples left out do not count, unless they are all that there is. A fit's window plays no part."""
    readings = daily_readings(series, left_out) or daily_readings(series)
    latest, peak = readings[-1], peak_of(readings)
    since_previous = change(readings[-2], latest, cutoff) if len(readings) > 1 else None
    since_peak = change(peak, latest, cutoff) if peak and peak is not latest else None
    course, rise = course_of(readings, cutoff), None
    if since_previous and latest.reaches(cutoff) and since_previous.direction is not Direction.DOWN:
        rise = _recent_rise(readings, cutoff)
        if not rise and course is not Course.RISE_TO_SUSTAINED:  # whose name says that it rose, long ago
            rise = _late_rise(series, readings, cutoff, left_out)
    return History(readings, course, peak, since_previous, since_peak, rise)


def _recent_rise(readings: Sequence[Reading], cutoff: float) -> Change | None:
    """Beyond the noise in one step, or in small steps over the last fortnight that end on its highest."""
    latest = readings[-1]
    recent = [each for each in readings if each.day >= latest.day - FORTNIGHT]
    starts = [readings[-2], *(recent[:1] if latest.value >= max(each.value for each in recent) else [])]
    changes = (change(start, latest, cutoff) for start in starts)
    return next((each for each in changes if each.direction is Direction.UP), None)


def _late_rise(
    series: Series, readings: Sequence[Reading], cutoff: float, left_out: frozenset[tuple[float, float]]
) -> Change | None:
    """The fit's own verdict "rising again", which also sees a slow climb from a trough."""
    window = choose_window(series, Settings(left_out=left_out))
    if Verdict.RISING_AGAIN not in window.verdicts:
        return None
    start = series.days[window.used][0]
    trough = min((each for each in readings if each.day >= start), key=lambda each: each.value)
    rise = change(trough, readings[-1], cutoff)
    return rise if rise.direction is Direction.UP else None
