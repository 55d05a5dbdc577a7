"""A plot as plain data, so that the screen and the PDF draw the same picture."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dsafit.components.plotting.style import Pen
from dsafit.components.shared.numbers import number
from dsafit.models import Floats

Marker = Literal["circle", "below", "above", "diamond", "ring", "square", "star", "cross", "x"]


class ZoomBox(NamedTuple):
    """A region to magnify, in the file's units."""

    first_day: float
    last_day: float
    low: float
    high: float


class Frame(NamedTuple):
    """A rectangle in fractions of the plotting area, from its lower left corner."""

    left: float
    right: float
    bottom: float
    top: float


WHOLE = Frame(0.0, 1.0, 0.0, 1.0)


@dataclass(frozen=True)
class Axis:
    """`title` is plain text: each back end escapes it. `low` and `high` are data, on a log axis too."""

    title: str
    low: float
    high: float
    log: bool = False
    labels: tuple[tuple[float, str], ...] = ()  # ticks of its own, such as dates or categories
    days: bool = False  # ticks then fall on whole days, if there are two

    def fraction(self, values: ArrayLike) -> Floats:
        """Where values lie, from 0 at `low` to 1 at `high`. On a log axis, zero and less lie far below."""
        values = np.asarray(values, dtype=float)
        if not self.log:
            return np.asarray((values - self.low) / (self.high - self.low))
        return np.asarray(np.log(np.maximum(values / self.low, 1e-30)) / np.log(self.high / self.low))

    def value(self, fraction: float) -> float:
        if self.log:
            return float(self.low * (self.high / self.low) ** fraction)
        return float(self.low + fraction * (self.high - self.low))

    def ticks(self, most: int) -> dict[float, str]:
        """At most `most` round values, with their labels."""
        if self.labels:
            return dict(self.labels)
        if self.log and self.high > 8 * self.low:
            powers = np.arange(np.floor(np.log10(self.low)), np.log10(self.high) + 1)
            choices = [np.outer(10**powers, digits).ravel() for digits in ([1, 2, 5], [1, 3])]
            choices += [10 ** powers[powers % stride == 0] for stride in (1, 2, 3, 5, 10, 20, 50, 1000)]
        else:
            unit = 10 ** np.floor(np.log10((self.high - self.low) / most))
            steps = np.maximum(unit * np.array([1, 2, 5, 10, 20]), self.days and self.high - self.low >= 2)
            choices = [step * np.arange(np.floor(self.low / step), self.high / step + 1) for step in steps]
        inside = (values[np.abs(self.fraction(values) - 0.5) <= 0.5 + 1e-9] for values in choices)
        chosen = next(values for values in inside if values.size <= most)
        return {value: number(value, 12) for value in chosen.tolist()}


def axis_around(title: str, values: ArrayLike, *, log: bool = False, margin: float = 0.05) -> Axis:
    """An axis that holds the values with a margin. It is linear when a log axis could show none of them."""
    values = np.asarray(values, dtype=float)
    log = log and bool((values > 0).any())
    if log:
        values = values[values > 0]
    low, high = float(values.min()), float(values.max())
    if high - low <= 1e-9 * abs(high):
        low, high = low - (abs(low) / 2 or 1), high + (abs(high) / 2 or 1)
    tight = Axis(title, low, high, log)
    return Axis(title, tight.value(-margin), tight.value(1 + margin), log)


@dataclass(frozen=True, eq=False)
class Curve:
    """Like every layer, it is in the legend unless its name is empty. A NaN in `y` leaves a gap."""

    name: str
    x: Floats
    y: Floats
    pen: Pen


@dataclass(frozen=True, eq=False)
class Ribbon:
    name: str
    x: Floats
    low: Floats
    high: Floats
    colour: str
    opacity: float = 0.16
    edged: bool = False  # an outline shows it even where it is too narrow for its tint to be seen


@dataclass(frozen=True, eq=False)
class Points:
    name: str
    x: Floats
    y: Floats
    colour: str
    marker: Marker = "circle"
    hollow: bool = False
    size: float = 7.0
    notes: tuple[str, ...] = ()  # what each point says under the pointer, if not its day and value


Layer = Curve | Ribbon | Points


@dataclass(frozen=True)
class Panel:
    """One pair of axes. Layers are drawn in order, the last on top."""

    x: Axis
    y: Axis
    layers: tuple[Layer, ...]
    frame: Frame = WHOLE


class Tag(NamedTuple):
    """Where a number is written: the point, in fractions of the plotting area, and its own corner there."""

    x: float
    y: float
    across: Literal["left", "right"] = "right"
    up: Literal["bottom", "top"] = "bottom"


@dataclass(frozen=True)
class Inset:
    """A magnified panel, the outline of what it shows, and a line that ties the two together.

    `outline` and `tie` (x0, y0, x1, y1) are in fractions of the plotting area, like a panel's frame.
    There is no outline when the box lies outside the main panel, and no tie when it would cross an inset.
    """

    number: int
    panel: Panel
    outline: Frame | None
    tie: tuple[float, float, float, float] | None
    tags: tuple[Tag, ...]  # for its number: on the panel, and on the outline if there is one


@dataclass(frozen=True)
class Plot:
    """`description` is for those who cannot see it. `stamp` goes in a corner, to travel with any copy."""

    main: Panel
    description: str
    insets: tuple[Inset, ...] = ()
    stamp: str = ""
