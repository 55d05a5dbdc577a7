"""Which samples are fitted: the fall from the post-transplant peak, unless the user says otherwise."""

from dataclasses import dataclass

import numpy as np

from .series import ABOVE, BELOW, Floats, Mask, Series, Settings
from .verdicts import Verdict

MEANINGFUL_CHANGE = 0.25  # smaller changes in MFI are within the assay's own variation
_LAST_DAY_OF_DIP = 7
_SAMPLES_AFTER_PEAK = 3
_LATE_RISE = 0.1  # of the window's range, so that noise around a low level is no rise


@dataclass(frozen=True, eq=False)
class Window:
    used: Mask
    verdicts: tuple[Verdict, ...]


def choose_window(series: Series, settings: Settings) -> Window:
    used = ~series.among(settings.left_out)
    if settings.last_day is not None:
        used &= series.days <= settings.last_day
    if settings.first_day is not None:
        used &= series.days >= settings.first_day
    elif settings.start == "peak":
        used &= series.days >= 0
        if used.any():
            used &= series.days >= _end_of_dip(series.select(used))
            used &= series.days >= _peak_day(series.select(used))

    samples = series.select(used)
    findings = {
        Verdict.NO_FALL: len(samples) > 1 and not _has_fallen(samples),
        Verdict.RISING_AGAIN: _rises_again(samples),
    }
    return Window(used, tuple(verdict for verdict, found in findings.items() if found))


def largest_fall(samples: Series) -> tuple[int, int] | None:
    """The places of the peak and of the later trough that lie furthest apart; None if nothing falls."""
    falls = np.maximum.accumulate(samples.values) - samples.values
    if not falls.any():
        return None
    trough = int(np.argmax(falls))
    return int(np.argmax(samples.values[:trough])), trough


def _end_of_dip(samples: Series) -> float:
    """The day of the first week's lowest sample that a real rise follows; with none, the first day."""
    days, values = samples.days, samples.values
    later = _over_later_days(samples, np.maximum, -np.inf)
    dips = (days <= _LAST_DAY_OF_DIP) & (later - values > MEANINGFUL_CHANGE * np.abs(values))
    return float(days[np.argmin(np.where(dips, values, np.inf))])


def _peak_day(samples: Series) -> float:
    following = len(samples) - np.searchsorted(samples.days, samples.days, side="right")
    candidates = np.flatnonzero(_followed_by_fall(samples) & (following >= _SAMPLES_AFTER_PEAK))
    if not candidates.size:
        return float(samples.days[0])
    highest = candidates[samples.values[candidates] == samples.values[candidates].max()]
    saturated = highest[samples.limits[highest] == ABOVE]
    return float(samples.days[saturated[-1] if saturated.size else highest[0]])


def _followed_by_fall(samples: Series) -> Mask:
    lowest_later = _over_later_days(samples, np.minimum, np.inf)
    falls = samples.values - lowest_later > MEANINGFUL_CHANGE * np.abs(samples.values)
    return np.where(samples.limits == BELOW, False, falls)


def _has_fallen(samples: Series) -> bool:
    following = len(samples) - np.searchsorted(samples.days, samples.days, side="right")
    # A window too short to hold a peak by the rule has still fallen if it does so from its first sample.
    return bool((_followed_by_fall(samples) & (following >= min(_SAMPLES_AFTER_PEAK, following[0]))).any())


def _rises_again(samples: Series) -> bool:
    """After a fall, the series ends clearly above its trough, and has not turned down again."""
    values = samples.values
    if samples.distinct_days < 4 or samples.limits[-1] == BELOW:
        return False
    # Medians of three, so that one low sample makes no trough. A short series has no samples to spare.
    typical = np.sort([values[:-2], values[1:-1], values[2:]], axis=0)[1] if values.size > 8 else values[1:-1]
    fallen = typical < np.maximum.accumulate(values)[: typical.size] * (1 - MEANINGFUL_CHANGE)
    if not fallen.any():
        return False
    trough = int(np.argmin(np.where(fallen, typical, np.inf)))
    low, rebound = typical[trough], typical[trough:].max()
    clear = max(2 * MEANINGFUL_CHANGE * abs(low), _LATE_RISE * samples.spread)
    return bool(values[-1] - low > clear and values[-1] >= rebound * (1 - MEANINGFUL_CHANGE))


def _over_later_days(samples: Series, extreme: np.ufunc, when_none: float) -> Floats:
    """For each sample, the extreme of those taken on later days."""
    running: Floats = np.append(extreme.accumulate(samples.values[::-1])[::-1], when_none)
    return running[np.searchsorted(samples.days, samples.days, side="right")]
