"""What the next samples will show, averaged over the models by their evidence."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from ..series import Floats, Mask, Series
from ..verdicts import Doubt
from .assessment import Assessment
from .estimates import MEDIAN_AND_INTERVAL, Estimate
from .importance import quasi_uniform
from .pareto import pareto_smoothed
from .weights import quantiles

LONGEST_HORIZON = 3650
_PATHS = 2048


@dataclass(frozen=True)
class Crossing:
    """The chance that the level is below a cut-off on some day of the horizon, and the first such day."""

    probability: float
    day: Estimate | None


@dataclass(frozen=True, eq=False)
class Forecast:
    """For a new measurement on each of `days`: its median, and central 95% and 50% intervals."""

    days: Floats
    median: Floats
    low: Floats
    high: Floats
    inner_low: Floats
    inner_high: Floats
    levels: Floats  # (days, paths): x itself, without measurement noise
    measurements: Floats
    weights: Floats

    def on(self, day: float) -> Estimate:
        at = self._nearest(day)
        return Estimate(float(self.median[at]), float(self.low[at]), float(self.high[at]))

    def covers(self, later: Series) -> Mask:
        """For each later sample within the horizon, whether it agrees with the 95% range."""
        later = later.select(later.days <= self.days[-1])
        low, high = (np.interp(later.days, self.days, edge) for edge in (self.low, self.high))
        inside: Mask = later.residuals(np.clip(later.values, low, high)) == 0
        return inside

    def chance_below(self, cutoff: float, day: float) -> float:
        """That a sample taken on this day reads below the cut-off."""
        return min(float(self.weights @ (self.measurements[self._nearest(day)] < cutoff)), 1.0)

    def surprise(self, day: float, value: float) -> float:
        """A new sample's signed standard normal score."""
        draws = self.measurements[self._nearest(day)]
        share = self.weights @ ((draws < value) + 0.5 * (draws == value))
        return float(ndtri(np.clip(share, 0.5 / draws.size, 1 - 0.5 / draws.size)))

    def crossing_day(self, cutoff: float) -> Crossing:
        """The day is given if crossing is more likely than not; it is doubted unless nearly certain."""
        below = self.levels < cutoff
        crosses = below.any(axis=0)
        probability = min(float(self.weights @ crosses), 1.0)
        if probability <= 0.5:
            return Crossing(probability, None)
        day = Estimate.of(np.where(crosses, self.days[below.argmax(axis=0)], self.days[-1]), self.weights)
        return Crossing(probability, day.doubted(Doubt.TOO_WIDE, probability < 0.975))

    def _nearest(self, day: float) -> int:
        if not self.days[0] - 1 <= day <= self.days[-1] + 1:
            raise ValueError(
                f"day {day:g} is outside the forecast, days {self.days[0]:g} to {self.days[-1]:g}"
            )
        return int(np.abs(self.days - day).argmin())


def forecast(assessments: Collection[Assessment], horizon: int) -> Forecast:
    if not 1 <= horizon <= LONGEST_HORIZON:
        raise ValueError(f"the horizon must be from 1 to {LONGEST_HORIZON} days, not {horizon}")
    levels, deviations, weights = [], [], []
    odds = [model.probability * model.posterior.likelihood.prior.forecast_odds for model in assessments]
    for model, share in zip(assessments, np.divide(odds, sum(odds)), strict=True):
        samples, posterior = model.samples, model.posterior
        days = math.floor(samples.days[-1]) + np.arange(1.0, horizon + 1)
        if count := round(share * _PATHS):
            chosen = np.arange(count) * posterior.z.shape[1] // count
            paths = posterior.likelihood.paths(posterior.z[:, chosen], days)
            x = np.maximum(paths.at_days, samples.lowest_possible)
            levels.append(x * samples.scale)
            deviations.append(posterior.likelihood.noise_deviation(paths, x) * samples.scale)
            weights.append(share * pareto_smoothed(paths.log_corrections).values)
    level, weight = np.hstack(levels), np.concatenate(weights)
    # One error per path serves every day: each day's spread is right, and the fan's edges are smooth.
    errors = ndtri(quasi_uniform(2, weight.size)[1])
    measurements = np.maximum(level + np.hstack(deviations) * errors, samples.lowest_possible)
    median, low, high, inner_low, inner_high = quantiles(
        measurements, weight, (*MEDIAN_AND_INTERVAL, 0.25, 0.75)
    )
    return Forecast(
        days, median, low, high, inner_low, inner_high, level, measurements, weight / weight.sum()
    )
