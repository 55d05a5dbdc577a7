"""The best fit of Mn:  x⁽ⁿ⁾ + θn x⁽ⁿ⁻¹⁾ + … + θ1 x − θ0 = 0.

Its settling level θ0/θ1 is held at zero or above, unless a sample is negative.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..catalogue import Model
from ..kernels.projection import Target
from ..kernels.roots import complex_roots
from ..series import Floats, Noise, Series, in_days
from ..verdicts import Verdict
from .region import FASTEST_RATE, HIGHEST_FREQUENCY, Region
from .search import HIGHEST_ORDER, NOISE_FLOOR, Optima, Search
from .solution import halving_time, solve

UNSETTLED_SHARE = 0.1  # of the samples' range, still between the curve's end and its level
_ALIVE = 0.05  # share of a wave's first amplitude


@dataclass(frozen=True)
class Mode:
    """A real root or a complex pair, in days."""

    half_life: float
    period: float | None


@dataclass(frozen=True, eq=False)
class Fit:
    """`theta` is θ0…θn and `initial` is x, x′, … on the first day, in the samples' own units."""

    samples: Series
    noise: Noise
    region: Region
    theta: Floats
    initial: Floats
    roots: NDArray[np.complex128]
    fitted: Floats

    def __post_init__(self) -> None:
        for array in (self.theta, self.initial, self.roots, self.fitted):
            array.flags.writeable = False

    @property
    def order(self) -> int:
        return self.initial.size

    @property
    def name(self) -> Model:
        return Model.linear(self.order)

    def states(self, days: ArrayLike) -> Floats:
        """x, x′, … on each day, along a new last axis."""
        elapsed = in_days(days) - self.region.first_day
        if np.ma.is_masked(days) or not np.isfinite(elapsed).all():
            raise ValueError("days must be finite numbers, and none masked")
        states = solve(self.theta, self.initial, elapsed.ravel(), self.region.gap)
        return states.reshape(*elapsed.shape, self.order)

    def predict(self, days: ArrayLike) -> Floats:
        return self.states(days)[..., 0]

    @cached_property
    def residuals(self) -> Floats:
        return self.samples.residuals(self.fitted)

    @property
    def rss(self) -> float:
        return float(self.residuals @ self.residuals)

    @property
    def nrmse(self) -> float:
        return self.samples.nrmse(self.fitted)

    @property
    def noise_size(self) -> float:
        """In the samples' units if the noise is constant, and as a share of x if proportional."""
        scores = self.residuals / self.noise_shape
        return math.sqrt(scores @ scores / (len(self.samples) - self.name.free_numbers))

    @property
    def noise_shape(self) -> Floats | float:
        """Each sample's standard deviation over `noise_size`."""
        return (
            np.hypot(self.fitted, NOISE_FLOOR * self.samples.scale) if self.noise == "proportional" else 1.0
        )

    @property
    def information_criterion(self) -> float:
        """Schwarz's (BIC), but for a constant: the cheapest stand-in for the evidence."""
        count = len(self.samples)
        return count * math.log(self.nrmse**2 + 1e-12) + self.name.free_numbers * math.log(count)

    @property
    def settling_level(self) -> float:
        return float(self.theta[0] / self.theta[1])

    @property
    def dissipation_rate(self) -> float:
        return float(-self.roots.real.min())

    @property
    def frequency(self) -> float:
        return float(self.roots.imag.max())

    @property
    def modes(self) -> tuple[Mode, ...]:
        """Fastest first."""
        roots = sorted((root for root in self.roots.tolist() if root.imag >= 0), key=lambda root: root.real)
        return tuple(Mode(math.log(2) / -s.real, 2 * math.pi / s.imag if s.imag else None) for s in roots)

    @cached_property
    def time_to_halve(self) -> float | None:
        """Days until the curve is first halfway to its settling level; None if it starts there."""
        if abs(self.initial[0] - self.settling_level) <= 1e-9 * self.samples.scale:
            return None
        return halving_time(self.theta, self.initial, self.region.gap)

    @cached_property
    def verdicts(self) -> tuple[Verdict, ...]:
        spread = self.samples.spread
        if not spread:  # any roots fit a constant
            return ()
        rates, frequency = -self.roots.real * self.region.gap, self.frequency * self.region.gap
        findings = {
            Verdict.NOT_YET_SETTLED: abs(self.fitted[-1] - self.settling_level) > UNSETTLED_SHARE * spread,
            Verdict.RATE_TOO_SLOW: rates.min() < 1.001 * self.region.slowest_rate,
            Verdict.RATE_TOO_FAST: rates.max() > 0.999 * FASTEST_RATE,
            Verdict.PERIOD_TOO_SHORT: frequency > 0.999 * HIGHEST_FREQUENCY,
            Verdict.WAVE_UNDERSAMPLED: any(
                self._outruns_samples(root) for root in self.roots if root.imag > 0
            ),
        }
        return tuple(verdict for verdict, found in findings.items() if found)

    def _outruns_samples(self, root: complex) -> bool:
        days = self.samples.days
        too_wide = np.diff(days) > math.pi / root.imag
        return bool((np.exp(root.real * (days[:-1] - days[0]))[too_wide] > _ALIVE).any())


@dataclass(frozen=True, eq=False)
class BestFits:
    """The fits of order 1 upward under one kind of noise, with what the search learnt on the way."""

    samples: Series
    noise: Noise
    target: Target
    optima: tuple[Optima, ...]
    fits: tuple[Fit, ...]

    @classmethod
    def of(cls, samples: Series, noise: Noise, highest_order: int) -> Self:
        search = Search(samples, noise)
        optima = tuple(search.optima(highest_order))
        fits = tuple(_in_own_units(samples, noise, search.region, found) for found in optima)
        return cls(samples, noise, search.target, optima, fits)


def _in_own_units(samples: Series, noise: Noise, region: Region, optima: Optima) -> Fit:
    """The best of the optima, taken from the region's clock and scale to days and the samples' units."""
    coordinates, pairs = optima.roots[0, :, None].copy(), optima.pairs[:1]
    level, departure = optima.coefficients[-1] * samples.scale, optima.coefficients[:-1] * samples.scale
    theta = region.coefficients(coordinates, pairs)[:, 0]
    initial = region.derivatives(departure)
    initial[0] += level
    roots = complex_roots(coordinates, pairs)[:, 0] / region.gap
    return Fit(
        samples,
        noise,
        region,
        np.array([level * theta[0], *theta]),
        initial,
        roots,
        optima.curve * samples.scale,
    )


def fit(
    days: ArrayLike,
    values: ArrayLike,
    order: int,
    *,
    limits: ArrayLike | None = None,
    noise: Noise = "constant",
) -> Fit:
    """The best fit of one order to all the samples given: least squares, unless the noise is proportional."""
    samples = Series.of(days, values, limits)
    if order not in range(1, HIGHEST_ORDER + 1):
        raise ValueError(f"order must be a whole number from 1 to {HIGHEST_ORDER}, not {order!r}")
    if noise not in ("constant", "proportional"):
        raise ValueError(f'noise must be "constant" or "proportional", not {noise!r}')
    model = Model.linear(order)
    if samples.distinct_days < model.days_needed:
        raise ValueError(
            f"too few samples: {model} needs {model.days_needed} distinct days, not {samples.distinct_days}"
        )
    return BestFits.of(samples, noise, model.order).fits[-1]
