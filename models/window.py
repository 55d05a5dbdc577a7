"""Which samples are fitted: the fall from the peak, and no rise, unless the user says otherwise."""

import math
from dataclasses import dataclass

from .outline import Outline, Trend, outline_of, outline_since_transplant
from .readings import Reading, daily_readings
from .series import Floats, Mask, Series, Settings
from .verdicts import Verdict


@dataclass(frozen=True, eq=False)
class Window:
    used: Mask
    outline: Outline | None  # of the whole record since the transplant, wherever the window lies
    verdicts: tuple[Verdict, ...]
    treatments: Floats  # the days of those that may have moved the fitted samples


def choose_window(series: Series, settings: Settings) -> Window:
    """Its start never depends on its end."""
    kept = ~series.among(settings.left_out)
    readings = daily_readings(series.select(kept))
    record = outline_since_transplant(readings)
    first_day, onward = _start(series, settings, readings, record)
    last_day = _end(settings, onward)
    used = kept & (series.days >= first_day) & (series.days <= last_day)
    inside = [each for each in readings if first_day <= each.day <= last_day]
    if not (inside and onward):
        return Window(used, record, (), series.treatments[:0])

    # A sample is drawn before the same day's treatment.
    treatments = series.treatments[
        (series.treatments >= inside[0].day) & (series.treatments < inside[-1].day)
    ]
    fitted = onward if inside[-1] == onward.latest else outline_of(inside)
    rising = Trend.ROSE in (onward.trend, fitted.trend)
    higher_later = fitted.has_fallen and onward.peak.day > inside[-1].day
    found = {
        Verdict.NO_FALL: rising or (len(inside) > 1 and not fitted.has_fallen),
        Verdict.RISING: rising,
        Verdict.RISING_AGAIN: Trend.ROSE_AGAIN in (onward.trend, fitted.trend) or higher_later,
        Verdict.TREATED: treatments.size > 0,
    }
    return Window(used, record, tuple(verdict for verdict, applies in found.items() if applies), treatments)


def _start(
    series: Series, settings: Settings, readings: list[Reading], record: Outline | None
) -> tuple[float, Outline | None]:
    """The first day, and the outline of the readings that it was chosen from."""
    if settings.first_day is not None or settings.start == "first":
        first_day = -math.inf if settings.first_day is None else settings.first_day
        onward = [each for each in readings if each.day >= first_day]
        return first_day, outline_of(onward) if onward else None
    if record is None:
        return math.inf, None
    given = series.treatments[
        (series.treatments >= record.start.day) & (series.treatments < record.latest.day)
    ]
    if settings.start == "after-treatment" and given.size:
        record = outline_of([each for each in readings if each.day > given[-1]])
    return record.start.day, record


def _end(settings: Settings, onward: Outline | None) -> float:
    if settings.last_day is not None:
        return settings.last_day
    if settings.start != "first" and onward and onward.end_of_fall:
        return onward.end_of_fall.day
    return math.inf
