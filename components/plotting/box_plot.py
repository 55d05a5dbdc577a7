"""Box plots with their points, from the layers that every plot is made of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dsafit.components.plotting.plot import (
    Axis,
    Curve,
    Layer,
    Marker,
    Panel,
    Plot,
    Points,
    Ribbon,
    axis_around,
)
from dsafit.components.plotting.style import GUIDE_PEN, INK, Pen
from dsafit.components.shared.numbers import number
from dsafit.models import Floats

MOST_POINTS = 400  # beside one box; the box itself is always of every value
_HALF_WIDTH = 0.27
_GOLDEN = 0.6180339887  # its multiples spread neighbouring points evenly, with no chance involved


class Box(NamedTuple):
    label: str
    values: Floats
    colour: str
    marker: Marker = "circle"
    names: Sequence[str] = ()  # of the values, shown under the pointer


def box_plot(boxes: Sequence[Box], title: str, description: str, *, zero_line: bool = False) -> Plot:
    """The axis is logarithmic where the values are positive and span over a factor of ten."""
    x = Axis("", -0.55, len(boxes) - 0.45, labels=tuple((float(i), box.label) for i, box in enumerate(boxes)))
    values = np.concatenate([*(box.values for box in boxes), [0.0] if zero_line else []])
    values = values if values.size else np.array([0.0, 1.0])
    y = axis_around(title, values, log=0 < 10 * values.min() < values.max())
    layers: list[Layer] = [Curve("", np.array([x.low, x.high]), np.zeros(2), GUIDE_PEN)] if zero_line else []
    most = max(box.values.size for box in boxes)
    size = 7.0 if most <= 30 else 5.5 if most <= 100 else 3.5
    for position, box in enumerate(boxes):
        layers += _layers(box, position, size) if box.values.size else ()
    return Plot(Panel(x, y, tuple(layers)), description)


def _layers(box: Box, middle: float, size: float) -> Iterator[Layer]:
    values = box.values
    lower, median, upper = np.quantile(values, [0.25, 0.5, 0.75])
    reach = 1.5 * (upper - lower)
    low = min(values[values >= lower - reach].min(), lower)
    high = max(values[values <= upper + reach].max(), upper)
    sides = middle + _HALF_WIDTH * np.array([-1.0, 1.0])
    yield Ribbon("", sides, np.full(2, lower), np.full(2, upper), box.colour, 0.13)
    outline = [(0, low), (0, lower), (1, lower), (1, upper), (0, upper), (0, high)]
    across, heights = np.array(outline + [(-side, height) for side, height in reversed(outline)]).T
    yield Curve("", middle + _HALF_WIDTH * across, heights, Pen(box.colour, width=1.2))

    shown = np.argsort(values)[
        np.linspace(0, values.size - 1, min(values.size, MOST_POINTS)).round().astype(int)
    ]
    offsets = 1.5 * _HALF_WIDTH * ((0.5 + _GOLDEN * np.arange(shown.size)) % 1 - 0.5)
    notes = tuple((f"{box.names[i]}: " if box.names else "") + number(values[i]) for i in shown.tolist())
    yield Points("", middle + offsets, values[shown], box.colour, box.marker, size=size, notes=notes)
    yield Curve("", sides, np.full(2, median), Pen(INK, width=2.2))
