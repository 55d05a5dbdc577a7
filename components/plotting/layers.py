"""The layers that plots of a series share: its samples, a model's curve, the cut-off."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dsafit.components.plotting.plot import Axis, Curve, Layer, Marker, Panel, Points, Ribbon, axis_around
from dsafit.components.plotting.style import CUTOFF_PEN, GREY, INK
from dsafit.components.shared.numbers import number
from dsafit.models import ABOVE, BELOW, MEASURED, Floats, Series

DAYS_TITLE = "Days after transplant"
CROWD = 100  # more samples than this are drawn small
SYNTHETIC = "Synthetic data"
KINDS: tuple[tuple[int, Marker, str], ...] = (
    (BELOW, "below", "Below limit"),
    (ABOVE, "above", "Above limit"),
)


def sample_points(series: Series, name: str, *, hollow: bool = False, colour: str = "") -> list[Points]:
    """Circles for values, and triangles that point past a limit such as <500."""
    colour = colour or (GREY if hollow else INK)
    size = 7.5 if len(series) <= CROWD else 5.0 if len(series) <= 400 else 3.5
    layers = []
    for code, marker, limit_name in KINDS:
        if len(limits := series.select(series.limits == code)):
            label = "" if hollow else limit_name
            layers.append(Points(label, limits.days, limits.values, colour, marker, hollow, size + 2.5))
    if len(measured := series.select(series.limits == MEASURED)):
        layers.append(Points(name, measured.days, measured.values, colour, "circle", hollow, size))
    return layers


def curve_days(samples: Series, spans: Sequence[tuple[float, float]] = ()) -> Floats:
    """Days at which to draw a curve: closer where the samples are, and inside each of `spans`."""
    days = np.unique(samples.days)
    steps = min(8 * (days.size - 1), 800)  # eight to a gap, so that they meet a smoothed curve's corners
    by_sample = np.interp(np.linspace(0, days.size - 1, steps + 1), np.arange(days.size), days)
    even = [np.linspace(days[0], days[-1], 160), *(np.linspace(*span, 60) for span in spans)]
    return np.unique(np.clip(np.concatenate([by_sample, *even]), days[0], days[-1]))


def day_axis(days: Floats) -> Axis:
    return replace(axis_around(DAYS_TITLE, days, margin=0.02), days=True)


def value_axis(unit: str, values: Floats, layers: Sequence[Layer], *, log: bool) -> Axis:
    """Holds every one of `values`, and follows curves and bands a little way past them."""
    tight = axis_around(unit, values, log=log, margin=0)
    drawn = [values]
    for layer in layers:
        drawn += [layer.low, layer.high] if isinstance(layer, Ribbon) else [layer.y]
    reach = np.clip(np.concatenate(drawn), tight.value(-0.2), tight.value(1.2))
    if not tight.log and 0 <= values.min() < values.max() / 2:
        reach = np.append(reach, 0)
    return axis_around(unit, np.append(reach, [tight.low, tight.high]), log=tight.log)


def cutoff_line(cutoff: float | None, x: Axis, y: Axis) -> list[Curve]:
    if cutoff is None or not y.low < cutoff < y.high:
        return []
    return [Curve(f"Cut-off {number(cutoff, 6)}", np.array([x.low, x.high]), np.full(2, cutoff), CUTOFF_PEN)]


def cropped(layers: Sequence[Layer], panel: Panel) -> Panel:
    """The panel with the parts of `layers` that show on it."""
    kept: list[Layer] = []
    for layer in layers:
        beyond = 0 if isinstance(layer, Points) else 1  # so that lines reach the edge
        first, last = np.searchsorted(layer.x, panel.x.low), np.searchsorted(layer.x, panel.x.high, "right")
        part = slice(max(first - beyond, 0), last + beyond)
        if isinstance(layer, Ribbon):
            kept.append(replace(layer, x=layer.x[part], low=layer.low[part], high=layer.high[part]))
        elif ((y := layer.y[part]) >= panel.y.low).any() and (y <= panel.y.high).any():
            kept.append(replace(layer, x=layer.x[part], y=y))
    return replace(panel, layers=tuple(kept))
