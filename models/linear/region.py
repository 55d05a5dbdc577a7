"""The search region: the stable models that a series' sample times can tell apart."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..kernels.roots import drift_matrices
from ..series import Floats, Integers

# In units of the gap. Faster decays vanish between two samples, and faster waves only thread the points.
FASTEST_RATE = 2.0
HIGHEST_FREQUENCY = 2 * math.pi / 4


@dataclass(frozen=True)
class Region:
    """Also the clock of all numerical work: time counts from the first sample, in gaps."""

    first_day: float
    gap: float  # in days: the median of the first six gaps between distinct days
    span: float  # in gaps

    @classmethod
    def of(cls, days: Floats) -> Self:
        gaps = np.diff(days)
        early = sorted(gaps[gaps > 0][:6].tolist())
        gap = (early[len(early) // 2] + early[(len(early) - 1) // 2]) / 2
        return cls(float(days[0]), gap, float(days[-1] - days[0]) / gap)

    @property
    def slowest_rate(self) -> float:
        return 0.1 / self.span

    def times(self, days: Floats) -> Floats:
        return (days - self.first_day) / self.gap

    def coefficients(self, coordinates: Floats, pairs: Integers) -> Floats:
        """θ1…θn, (order, lanes), of the equation in days."""
        powers = np.arange(len(coordinates), 0.0, -1)[:, None]
        theta: Floats = drift_matrices(coordinates, pairs)[-1] / -(self.gap**powers)
        return theta

    def derivatives(self, states: Floats) -> Floats:
        """x, x′, … along the last axis, from the region's clock to days."""
        return states / self.gap ** np.arange(states.shape[-1])

    @property
    def bounds(self) -> tuple[float, float, float]:
        """The lowest and highest ln(rate), and the highest frequency."""
        return math.log(self.slowest_rate), math.log(FASTEST_RATE), HIGHEST_FREQUENCY
