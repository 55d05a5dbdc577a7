"""A forecast as key figures, and how it fared against the samples that came later."""

import math

from dsafit.components.series.window import why_not_fitted
from dsafit.components.shared import numbers
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.components.shared.terms import TERMS
from dsafit.models import Analysis, Forecast, Series


def forecast_figures(
    known: Series, forecast: Forecast, day: int, cutoff: float, unit: str
) -> list[KeyFigure]:
    """`day` is one of the forecast's days."""
    level = forecast.on(day)
    expected = KeyFigure(
        f"Expected on day {day}",
        f"{numbers.rounded(level)[0]} {unit}",
        f"95% range {numbers.interval(level)}",
        TERMS["Forecast"],
    )
    if math.isinf(cutoff):  # none is set
        return [expected]
    limit = numbers.number(cutoff, 6)
    return [
        expected,
        KeyFigure(
            f"Chance of being below {limit}",
            numbers.chance(forecast.chance_below(cutoff, day)).capitalize(),
            f"on day {day}",
            "The cut-off is set in the sidebar.",
        ),
        KeyFigure(
            f"Falls below {limit}",
            *_crossing(known, forecast, cutoff),
            "The first day on which the level is under the cut-off, if that happens within the forecast.",
        ),
    ]


def _crossing(known: Series, forecast: Forecast, cutoff: float) -> tuple[str, str]:
    if known.values[-1] < cutoff or (known.values[-1] == cutoff and known.limits[-1] < 0):
        return "Already below", f"in the sample of day {numbers.day(known.days[-1])}"
    crossing = forecast.crossing_day(cutoff)
    chance = f"{numbers.chance(crossing.probability)} likely by day {numbers.day(forecast.days[-1])}"
    if (day := crossing.day) is None:
        return "Not expected", chance
    latest = "or later" if day.doubt else f"to {day.high:.0f}"
    return f"Around day {day.median:.0f}", f"{day.low:.0f} {latest}; {chance}"


def hindsight(forecast: Forecast, later: Series) -> str:
    """How many of the later samples within the forecast's days lie in its 95% range."""
    inside = forecast.covers(later)
    return f"Inside the 95% range: {inside.sum():,} of {numbers.counted(inside.size, 'later sample')}."


def why_no_forecast(analysis: Analysis) -> str:
    rebound = "The models describe a fall, and the samples have since risen again."
    return f"No forecast. {rebound if analysis.ends_before_rebound else why_not_fitted(analysis)}"
