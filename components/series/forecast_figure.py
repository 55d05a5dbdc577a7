"""The fan of a forecast, with the samples that it came from and those that came later."""

import numpy as np

from dsafit.components.plotting.layers import cutoff_line, day_axis, sample_points, value_axis
from dsafit.components.plotting.plot import Curve, Layer, Panel, Plot, Ribbon
from dsafit.components.plotting.style import FORECAST_PEN, GUIDE_PEN, VERMILION
from dsafit.models import Analysis, Forecast, Series


def forecast_plot(
    known: Analysis,
    forecast: Forecast,
    later: Series,
    unit: str = "MFI",
    log: bool = False,
    cutoff: float | None = None,
) -> Plot:
    days, samples = forecast.days, known.samples
    fan: list[Layer] = [
        Ribbon("95% range", days, forecast.low, forecast.high, FORECAST_PEN.colour, edged=True),
        Ribbon("50% range", days, forecast.inner_low, forecast.inner_high, FORECAST_PEN.colour, 0.3),
        Curve("Forecast", days, forecast.median, FORECAST_PEN),
    ]
    x = day_axis(np.concatenate([samples.days, later.days, days]))
    y = value_axis(unit, np.concatenate([samples.values, later.values, forecast.median]), fan, log=log)
    layers = (
        *cutoff_line(cutoff, x, y),
        Curve("", np.full(2, samples.days[-1]), np.array([y.low, y.high]), GUIDE_PEN),
        *fan,
        *sample_points(later, "Later samples", hollow=True, colour=VERMILION),
        *sample_points(samples, "Known samples"),
    )
    return Plot(Panel(x, y, layers), "The range in which new samples are expected, after the known ones")
