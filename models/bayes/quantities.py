"""The quantities that clinicians read, from weighted draws, and whether the samples determine them."""

import math

import numpy as np
from numpy.typing import NDArray

from ..linear.region import Region
from ..series import Floats
from ..verdicts import Doubt
from .estimates import Estimate
from .pareto import pareto_smoothed
from .posterior import Posterior

_SUPPORTED = 0.9  # the probability from which a wave is named
_UNSETTLED_SHARE = 0.2  # of the samples' range, between the curve's end and its level
_WIDEST_LEVEL = 0.35  # of the samples' range
_HALVING_POINTS = 75


def settling_level(posterior: Posterior) -> Estimate:
    prior, paths, weights = posterior.likelihood.prior, posterior.paths, posterior.weights
    samples = prior.samples
    level = Estimate.of(paths.level * samples.scale, weights)
    remaining = Estimate.of(np.abs(paths.at_days[-1] - paths.level), weights)
    # A flat series has next to no range, and its level is known all the same.
    wide = level.high - level.low > _WIDEST_LEVEL * max(prior.spread, 0.5) * samples.scale
    level = level.doubted(Doubt.NOT_YET_SETTLED, wide and remaining.high > _UNSETTLED_SHARE * prior.spread)
    return level.doubted(Doubt.TOO_WIDE, wide)


def wave(root: NDArray[np.complex128], region: Region, weights: Floats) -> tuple[float, Estimate, Estimate]:
    """The probability of a wave that can be seen, and its frequency and period if there is one.

    It can be seen when it swings back by over 4% (frequency above decay rate) within the sampled span.
    """
    visible = (root.imag > -root.real) & (root.imag * region.span > math.pi)
    chance = min(float(weights @ visible), 1.0)
    if chance == 0:
        return (
            0.0,
            Estimate(0.0, 0.0, 0.0, Doubt.NO_WAVE),
            Estimate(math.inf, math.inf, math.inf, Doubt.NO_WAVE),
        )
    frequency = Estimate.of(root.imag[visible] / region.gap, weights[visible])
    frequency = frequency.doubted(Doubt.NO_WAVE, chance < _SUPPORTED)
    frequency = frequency.doubted(Doubt.TOO_WIDE, frequency.high > 3 * frequency.low)
    median, low, high = (2 * math.pi / each for each in (frequency.median, frequency.high, frequency.low))
    return chance, frequency, Estimate(median, low, high, frequency.doubt)


def time_to_halve(posterior: Posterior) -> Estimate:
    region = posterior.likelihood.prior.region
    beyond = region.span * (1 + np.cumsum(2.0 ** (np.arange(-12, 12) // 3)))  # where slow paths halve
    elapsed = region.gap * np.append(fine_grid(region.span, _HALVING_POINTS), beyond)
    paths = posterior.likelihood.paths(posterior.z, region.first_day + elapsed)
    weights = pareto_smoothed(paths.log_corrections).values
    distance = paths.at_days[0] - paths.level
    halving = Estimate.of(_first_half(elapsed, (paths.at_days - paths.level) / distance), weights)
    change = Estimate.of(distance, weights)
    halving = halving.doubted(Doubt.NO_CHANGE, change.low <= 0 <= change.high)
    halving = halving.doubted(Doubt.NOT_YET_SETTLED, halving.high > region.span * region.gap)
    return halving.checked_for_width()


def fine_grid(span: float, least_points: int) -> Floats:
    """Times from 0 to the span in steps that are powers of two, finest early, where the curve moves most."""
    step = 2.0 ** math.floor(math.log2(span / least_points))
    early = min(max(step / 4, min(step, 0.25)), step)
    turn = step * math.ceil(span / 4 / step)
    return np.concatenate([np.arange(0, turn, early), np.arange(turn, span - step / 100, step), [span]])


def _first_half(times: Floats, remaining: Floats) -> Floats:
    """For each path (a column), the time at which the share remaining first reaches a half."""
    reached = remaining <= 0.5
    after = np.where(reached.any(axis=0), reached.argmax(axis=0), times.size - 1)
    paths = np.arange(remaining.shape[1])
    above, below = remaining[after - 1, paths], np.minimum(remaining[after, paths], 0.5)
    crossing: Floats = times[after - 1] + (times[after] - times[after - 1]) * (above - 0.5) / (above - below)
    return crossing
