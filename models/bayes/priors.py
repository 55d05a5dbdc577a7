"""The priors, as a map from standard normal coordinates to models. docs/uncertainty.md says why they suit.

Everything is on the region's clock and in units of the series' largest value. The level and the first state
are Gaussian given the roots, so the filter integrates them out and they need no coordinate.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtr, ndtri

from ..kernels.kalman import Lanes
from ..kernels.roots import complex_roots, drift_matrices
from ..linear.region import Region
from ..linear.search import NOISE_FLOOR
from ..series import Floats, Integers, Noise, Series

LEAST_NOISE = 1e-4  # of the range; keeps the evidence of an exact curve finite
LEAST_FLOOR = NOISE_FLOOR / 3  # a run of zeros would otherwise pull the floor to nothing
_SPREAD_OF_CONSTANT = 0.05  # stands in for the range of a series that has none
_LEAST_LEVEL_WIDTH = 0.05  # of the range
_EDGE = 0.02  # a best fit on the region's edge is mapped to this quantile


@dataclass(frozen=True)
class PriorSettings:
    """The priors' constants. A `width` is a standard deviation, of the logarithm where there is a median."""

    # The level, as shares of the latest value, or of the range where values may be negative.
    level_width: float = 0.6
    level_width_after_rise: float = 0.3
    further_fall: float = 0.7  # in widths, after a fall through the whole range
    further_rise: float = 0.4
    # Shares of the samples' range.
    start_width: float = 1.0
    amplitude: float = 0.55
    constant_noise: float = 0.05
    wander: float = 0.6
    # A share of x.
    proportional_noise: float = 0.1
    constant_noise_width: float = 1.3
    proportional_noise_width: float = 0.9
    floor_width: float = 1.0
    wander_width: float = 0.9
    # In forecasts only. Deterministic models are known to suit falls; nothing says so of other courses.
    system_noise_odds_without_fall: float = 30.0
    # Probits of a root's place in the region. A width of 1 and no lean would make it uniform.
    root_width: float = 0.7
    lean_to_fast: float = 0.1
    lean_to_waves: float = 0.5  # at order 3, since three real decays are hardly ever told from two


@dataclass(frozen=True, eq=False)
class Prior:
    """Coordinates: the roots, σ, then the noise floor, system noise and level where they are sampled."""

    samples: Series
    region: Region
    order: int
    system_noise: bool
    noise: Noise
    settings: PriorSettings

    @property
    def dimension(self) -> int:
        return self.order + 1 + (self.noise == "proportional") + self.system_noise + self._samples_level

    @cached_property
    def _samples_level(self) -> bool:
        """Limits make the level's posterior a plateau, which the filter's Gaussian would cut short."""
        return bool(self.samples.limits.any())

    @cached_property
    def lowest_level(self) -> float:
        return self.samples.lowest_possible

    @cached_property
    def spread(self) -> float:
        spread = self.samples.spread / self.samples.scale
        return spread if spread > 1e-9 else _SPREAD_OF_CONSTANT

    @cached_property
    def _latest(self) -> float:
        return float(self.samples.values[-2:].mean()) / self.samples.scale

    @cached_property
    def _travel(self) -> float:
        """From −1 after a fall through the whole range to 1 after such a rise."""
        return float(self._latest - self.samples.values[0] / self.samples.scale) / self.spread

    @property
    def forecast_odds(self) -> float:
        if not self.system_noise:
            return 1.0
        unfallen = np.interp(self._travel, [-0.5, 0], [0, 1])
        return math.pow(self.settings.system_noise_odds_without_fall, unfallen)

    @cached_property
    def level(self) -> tuple[float, float]:
        """Mean and standard deviation, before the cut at zero."""
        settings, latest, travel = self.settings, self._latest, self._travel
        if self.lowest_level < 0:
            return latest, settings.level_width * self.spread
        share = np.interp(travel, [0, 1], [settings.level_width, settings.level_width_after_rise])
        width = float(share) * latest + _LEAST_LEVEL_WIDTH * self.spread
        return latest + width * travel * (
            settings.further_fall if travel < 0 else settings.further_rise
        ), width

    @cached_property
    def start(self) -> tuple[float, float]:
        """Mean and standard deviation of x on the first day."""
        values = self.samples.values / self.samples.scale
        return float(values.min() + values.max()) / 2, self.settings.start_width * self.spread

    @cached_property
    def sigma(self) -> tuple[float, float]:
        """Median, and width of the logarithm."""
        if self.noise == "constant":
            return self.settings.constant_noise * self.spread, self.settings.constant_noise_width
        return self.settings.proportional_noise, self.settings.proportional_noise_width

    @cached_property
    def _lean(self) -> Floats:
        fast, waves = self.settings.lean_to_fast, self.settings.lean_to_waves if self.order == 3 else 0.0
        return np.array([[fast], [waves], [fast]])[: self.order]

    def roots(self, z: Floats) -> tuple[Floats, Integers]:
        """Root coordinates and the number of complex pairs, from z of shape (dimension, draws).

        Each rate has its place in the region on a logarithmic scale. The second root's place runs from widely
        split real rates, through critical damping at its middle, to the fastest wave.
        """
        low, high, fastest_wave = self.region.bounds
        shares = ndtr(z[: self.order] * self.settings.root_width + self._lean)
        coordinates = low + (high - low) * shares
        if self.order == 1:
            return coordinates, np.zeros(z.shape[1], dtype=np.int64)
        log_rate, shape = coordinates[0], 2 * shares[1] - 1
        rate = np.exp(log_rate)
        frequency = rate * np.sinh(shape * np.arcsinh(fastest_wave / rate))
        coordinates[1] = np.where(shape > 0, frequency, log_rate - shape * (high - log_rate))
        return coordinates, (shape > 0).astype(np.int64)

    def locate(self, coordinates: Floats, pairs: Integers) -> Floats:
        """The inverse of `roots`."""
        coordinates = np.where(pairs > 0, coordinates, np.sort(coordinates, axis=0))
        low, high, fastest_wave = self.region.bounds
        shares = (coordinates - low) / (high - low)
        if self.order > 1:
            rate = np.exp(coordinates[0])
            wave = np.arcsinh(np.abs(coordinates[1]) / rate) / np.arcsinh(fastest_wave / rate)
            split = (coordinates[0] - coordinates[1]) / (high - coordinates[0] + 1e-9)
            shares[1] = (1 + np.where(pairs > 0, wave, split)) / 2
        z: Floats = (ndtri(np.clip(shares, _EDGE, 1 - _EDGE)) - self._lean) / self.settings.root_width
        return z

    def lanes(self, z: Floats) -> Lanes:
        coordinates, pairs = self.roots(z)
        roots = complex_roots(coordinates, pairs)
        moduli = np.abs(roots)
        ones, rest = np.ones(z.shape[1]), iter(z[self.order :])
        sigma, floor = self.sigma[0] * np.exp(self.sigma[1] * next(rest)), ones
        if self.noise == "proportional":
            floor = LEAST_FLOOR + (NOISE_FLOOR - LEAST_FLOOR) * np.exp(self.settings.floor_width * next(rest))
        floor = np.sqrt(floor**2 + (LEAST_NOISE * self.spread / sigma) ** 2)
        intensity = self._intensity(-roots.real, moduli, next(rest)) if self.system_noise else 0 * ones
        level, level_variance = self.level[0] * ones, self.level[1] ** 2 * ones
        if self._samples_level:
            level, level_variance = cut_normal(*self.level, self.lowest_level, ndtr(next(rest))), 0 * ones
        drift, factor = drift_matrices(coordinates, pairs), self._start_factor(moduli)
        return Lanes(drift, intensity, sigma, floor, self.start[0] * ones, factor, level, level_variance)

    @cached_property
    def log_chance_of_level(self) -> float:
        """The share of the level's Gaussian that the cut at zero keeps, where the filter integrates it."""
        return (
            0.0
            if self._samples_level
            else math.log(ndtr((self.level[0] - self.lowest_level) / self.level[1]))
        )

    def _intensity(self, rates: Floats, moduli: Floats, z: Floats) -> Floats:
        """The white noise under which x wanders by a log-normal share of the range over the series' span."""
        wander = self.settings.wander * self.spread * np.exp(self.settings.wander_width * z)
        rates, moduli = rates + 1 / self.region.span, moduli + 1 / self.region.span
        # Each root filters the noise by its modulus, and the least damped one sets how long it accumulates.
        intensity: Floats = 2 * wander**2 * (rates / moduli**2).min(axis=0) * np.prod(moduli**2, axis=0)
        return intensity

    def _start_factor(self, moduli: Floats) -> Floats:
        """With moduli ρ1 ≥ ρ2 ≥ …, x′/ρ1 and (x″ + ρ1 x′)/(ρ1 ρ2) are independent and as large as the range.

        They are how far the fastest and the next mode move the curve, so no pattern of roots is favoured.
        """
        factor = np.zeros((self.order, *moduli.shape))
        factor[0, 0] = self.start[1]
        if self.order > 1:
            fastest = moduli.max(axis=0)
            factor[1, 1] = self.settings.amplitude * self.spread * fastest
        if self.order > 2:
            middle = moduli.sum(axis=0) - fastest - moduli.min(axis=0)
            factor[2, 1], factor[2, 2] = -fastest * factor[1, 1], middle * factor[1, 1]
        return factor


def cut_normal(mean: Floats | float, deviation: Floats | float, lowest: float, shares: Floats) -> Floats:
    """Quantiles of a normal distribution cut off below `lowest`."""
    kept = ndtr((mean - lowest) / np.maximum(deviation, 1e-300))
    quantiles: Floats = mean - deviation * ndtri(np.clip(kept * (1 - shares), 1e-300, 1 - 1e-16))
    return np.maximum(quantiles, lowest)
