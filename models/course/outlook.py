"""What the models add to a history: where it settles, and whether its newest sample was foreseen."""

import math
from dataclasses import dataclass

from ..analysis import Analysis, analyse
from ..bayes.estimates import Estimate
from ..bayes.forecast import LONGEST_HORIZON
from ..readings import daily_readings
from ..series import Series, Settings


@dataclass(frozen=True)
class Outlook:
    """`expected` is the earlier samples' 95% range for the newest; None if they could not forecast it."""

    analysis: Analysis
    expected: Estimate | None = None
    above_forecast: bool = False


def outlook_of(series: Series, settings: Settings, *, quick: bool = False) -> Outlook:
    analysis = analyse(series, settings, quick=quick)
    return Outlook(analysis) if quick else outlook(analysis)


def outlook(analysis: Analysis) -> Outlook:
    """Fits again without the newest day's samples, so it costs as much as the analysis did."""
    series = analysis.series
    readings = daily_readings(series.without(analysis.settings.left_out))
    if not readings:
        return Outlook(analysis)
    newest = readings[-1]
    earlier = analyse(series.select(series.days < newest.day), analysis.settings)
    if not earlier.can_forecast:
        return Outlook(analysis)
    horizon = max(round(newest.day) - math.floor(earlier.samples.days[-1]), 1)
    if horizon > LONGEST_HORIZON:
        return Outlook(analysis)
    forecast = earlier.forecast(horizon)
    expected = Estimate(float(forecast.median[-1]), float(forecast.low[-1]), float(forecast.high[-1]))
    # With no scatter at all the range has no width, and rounding alone must not raise the flag.
    return Outlook(analysis, expected, newest.reaches(expected.high + 1e-6 * series.scale))
