"""Plots of one analysis: the fit with its zoom boxes, and the residuals."""

from dataclasses import replace

import numpy as np

from dsafit.components.plotting import insets, zoom
from dsafit.components.plotting.events import event_marks
from dsafit.components.plotting.layers import (
    CROWD,
    cropped,
    curve_days,
    cutoff_line,
    day_axis,
    sample_points,
    value_axis,
)
from dsafit.components.plotting.plot import Curve, Layer, Panel, Plot, Points, Ribbon, ZoomBox, axis_around
from dsafit.components.plotting.style import BAND_COLOUR, BAND_OPACITY, GREY, GUIDE_PEN, MODEL_PENS, VERMILION
from dsafit.components.shared import numbers
from dsafit.data import Event
from dsafit.models import Analysis, Model, Verdict


def proposed_boxes(analysis: Analysis) -> tuple[ZoomBox, ...]:
    """They show where the models of a fall differ, so a series without one gets none."""
    if Verdict.NO_FALL in analysis.verdicts:
        return ()
    return zoom.propose(analysis.samples, [fit.fitted for fit in analysis.fits.values()])


def fit_plot(
    analysis: Analysis,
    shown: tuple[Model, ...],
    boxes: tuple[ZoomBox, ...] = (),
    unit: str = "MFI",
    log: bool = False,
    cutoff: float | None = None,
    further: tuple[Curve, ...] = (),
    events: tuple[Event, ...] = (),
) -> Plot:
    """Every sample, the `shown` models' curves and any `further`. A lone model is drawn on the band."""
    series, samples = analysis.series, analysis.samples
    layers: list[Layer] = []
    if len(shown) == 1 and (band := analysis.band):
        layers.append(
            Ribbon("95% band", band.days, band.low, band.high, BAND_COLOUR, BAND_OPACITY, edged=True)
        )
    layers += further
    for model in reversed(shown):
        days = curve_days(samples, [box[:2] for box in boxes])
        kind = " (smoothed)" if model.system_noise else ""
        name = f"{model}{kind}: NRMSE {numbers.nrmse(analysis.result(model).nrmse)}"
        layers.append(Curve(name, days, analysis.curve(model, days), MODEL_PENS[model]))

    x = day_axis(series.days)
    y, marks = event_marks(events, x, value_axis(unit, series.values, layers, log=log))
    layers = [*marks, *cutoff_line(cutoff, x, y), *layers]
    if len(found := analysis.strays):
        layers.append(Points("Stray?", found.days, found.values, VERMILION, "ring", size=16))
    # With no curve there is no window to show, only the samples that count.
    filled = analysis.used if analysis.fits else ~series.among(analysis.settings.left_out)
    layers += sample_points(
        series.select(~filled), "Not fitted" if analysis.fits else "Left out", hollow=True
    )
    if np.count_nonzero(filled) <= CROWD:
        layers += sample_points(series.select(filled), "Samples")
    else:  # on top, they would hide the curves
        layers[:0] = sample_points(series.select(filled), "Samples", colour=GREY)

    main, empty = insets.place(Panel(x, y, tuple(layers)), boxes)
    magnified = tuple(replace(inset, panel=cropped(layers, inset.panel)) for inset in empty)
    curves = f", with the curve of {numbers.listed(list(shown))}" if shown else ""
    return Plot(main, f"{numbers.counted(len(series), 'sample')} by day{curves}", magnified)


def residual_plot(analysis: Analysis, shown: tuple[Model, ...], unit: str = "MFI") -> Plot:
    samples = analysis.samples
    x = day_axis(samples.days)
    layers: list[Layer] = [Curve("", np.array([x.low, x.high]), np.zeros(2), GUIDE_PEN)]
    largest = 1e-6 * float(np.abs(samples.values).max())  # so that rounding errors do not fill the plot
    for model in reversed(shown):
        residuals, pen = samples.residuals(analysis.result(model).fitted), MODEL_PENS[model]
        layers.append(Curve(model, samples.days, residuals, pen._replace(width=1.2)))
        layers.append(
            Points("", samples.days, residuals, pen.colour, size=7.0 if len(samples) <= CROWD else 3.5)
        )
        largest = max(largest, float(np.abs(residuals).max()))
    y = axis_around(f"Sample − curve ({unit})", [-largest, largest])
    return Plot(Panel(x, y, tuple(layers)), "How far each sample lies from the curve, by day")
