"""The search region: the stable models that a series' sample times can tell apart."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .kernels.transitions import drift_matrices
from .series import Floats, Integers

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

    def bounds(self, order: int, pairs: Integers) -> tuple[Floats, Floats]:
        """The box, (len(pairs), order), of root coordinates. A frequency's sign is free."""
        frequency = is_frequency(order, pairs).T
        low = np.where(frequency, -HIGHEST_FREQUENCY, math.log(self.slowest_rate))
        high = np.where(frequency, HIGHEST_FREQUENCY, math.log(FASTEST_RATE))
        return np.ascontiguousarray(low), np.ascontiguousarray(high)


def is_frequency(order: int, pairs: Integers) -> NDArray[np.bool_]:
    """Root coordinates are ln(rate) and frequency for each complex pair, then ln(rate) for each real root."""
    position = np.arange(order)[:, None]
    return np.where(position % 2, position < 2 * pairs, False)


def complex_roots(coordinates: Floats, pairs: Integers) -> NDArray[np.complex128]:
    """The roots, (order, lanes), that coordinates of the same shape stand for."""
    roots = -np.exp(coordinates).astype(complex)
    for pair in range(len(coordinates) // 2):
        first, second = 2 * pair, 2 * pair + 1
        roots[first] += 1j * np.abs(coordinates[second]) * (pair < pairs)
        roots[second] = np.where(pair < pairs, roots[first].conj(), roots[second])
    return roots
