"""What the samples say about one of the six models, in days and the samples' own units."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..best_fit import Fit
from ..region import complex_roots
from ..series import BELOW, Floats, Mask, Series
from ..verdicts import Doubt
from .estimates import MEDIAN_AND_INTERVAL, Band, Estimate
from .leave_one_out import LeaveOneOut, leave_one_out
from .likelihood import Paths
from .posterior import Posterior
from .weights import quantiles

_SUPPORTED = 0.9  # the probability from which a wave is named
_UNSETTLED_SHARE = 0.2  # of the samples' range, between the curve's end and its level
_WIDEST_LEVEL = 0.35  # of the samples' range
_BAND_POINTS = 150


@dataclass(frozen=True, eq=False)
class Assessment:
    """`fitted`, `theta` and `initial` are the best fit's for Mn, and posterior means and medians for MnS."""

    posterior: Posterior
    probability: float  # among the series' models
    fitted: Floats
    theta: Floats
    initial: Floats
    settling_level: float
    left_out: LeaveOneOut
    settling: Estimate
    theta_estimates: tuple[Estimate, ...]
    dissipation_rate: Estimate
    frequency: Estimate
    period: Estimate
    oscillation_probability: float
    noise_size: Estimate  # in the samples' units if constant, a share of x if proportional

    @property
    def samples(self) -> Series:
        return self.posterior.likelihood.prior.samples

    @property
    def order(self) -> int:
        return self.posterior.likelihood.prior.order

    @property
    def system_noise(self) -> bool:
        return self.posterior.likelihood.prior.system_noise

    @property
    def name(self) -> str:
        return f"M{self.order}{'S' * self.system_noise}"

    @property
    def log_evidence(self) -> float:
        return self.posterior.log_evidence

    @property
    def log_evidence_error(self) -> float:
        return self.posterior.log_evidence_error

    @property
    def free_energy(self) -> float:
        return self.posterior.free_energy

    @property
    def rss(self) -> float:
        return float(np.sum(self.samples.residuals(self.fitted) ** 2))

    @property
    def nrmse(self) -> float:
        return self.samples.nrmse(self.fitted)

    @property
    def loo_nrmse(self) -> float:
        return self.samples.nrmse(self.left_out.predicted)

    @property
    def loo_predicted(self) -> Floats:
        return self.left_out.predicted

    @property
    def surprise(self) -> Floats:
        return self.left_out.surprise

    @property
    def strays(self) -> Mask:
        return self.left_out.strays

    @property
    def band(self) -> Band:
        return self._course[0]

    @property
    def time_to_halve(self) -> Estimate:
        return self._course[1]

    @cached_property
    def _course(self) -> tuple[Band, Estimate]:
        """The band and the time to halve both need paths on a fine grid, so they are made on first use."""
        samples, region = self.samples, self.posterior.likelihood.prior.region
        inside = _fine_grid(region.span)
        beyond = region.span * (1 + np.cumsum(2 ** (np.arange(-12, 12) // 3 * 1.0)))
        times = np.append(inside, beyond)
        days = region.first_day + region.gap * times
        days[inside.size - 1] = samples.days[-1]
        paths = self.posterior.likelihood.paths(self.posterior.z, days)
        weights = paths.weights
        curves = quantiles(paths.at_days[: inside.size], weights, MEDIAN_AND_INTERVAL) * samples.scale
        band = Band(days[: inside.size], *np.maximum(curves, samples.lowest_possible))

        distance = paths.at_days[0] - paths.level
        halving = Estimate.of(
            _first_half(times * region.gap, (paths.at_days - paths.level) / distance), weights
        )
        change = Estimate.of(distance, weights)
        halving = halving.doubted(Doubt.NO_CHANGE, change.low <= 0 <= change.high)
        halving = halving.doubted(Doubt.NOT_YET_SETTLED, halving.high > region.span * region.gap)
        return band, halving.checked_for_width()


def assess(posterior: Posterior, paths: Paths, probability: float, best: Fit) -> Assessment:
    prior = posterior.likelihood.prior
    samples, region, order = prior.samples, prior.region, prior.order
    weights = paths.weights
    lanes = prior.lanes(posterior.z)
    roots = complex_roots(*prior.roots(posterior.z))
    per_day = region.gap ** -np.arange(order + 1.0)[:, None]
    level = paths.level * samples.scale
    theta = -lanes.drift[-1] * per_day[:0:-1]
    sigma = lanes.sigma * (lanes.floor * samples.scale if prior.noise == "constant" else 1)
    remaining = np.abs(paths.at_samples[-1] - paths.level)
    first_state = paths.first_state * samples.scale * per_day[:-1]
    draws = np.vstack(
        [level, sigma, -roots.real.min(axis=0) / region.gap, remaining, level * theta[0], theta, first_state]
    )
    settling, noise_size, dissipation, unsettled, *rest = (
        Estimate(*column) for column in quantiles(draws, weights, MEDIAN_AND_INTERVAL).T.tolist()
    )

    wide = settling.high - settling.low > _WIDEST_LEVEL * max(prior.spread, 0.5) * samples.scale
    settling = settling.doubted(
        Doubt.BELOW_LIMIT, samples.limits[-1] == BELOW and settling.median < samples.values[-1]
    )
    settling = settling.doubted(
        Doubt.NOT_YET_SETTLED, unsettled.high > _UNSETTLED_SHARE * prior.spread and wide
    )
    settling = settling.doubted(Doubt.TOO_WIDE, wide)
    theta_estimates = (
        rest[0].doubted(Doubt.TOO_WIDE, rest[0].low * 10 < rest[0].high and rest[0].high > 0),
        *(estimate.checked_for_width() for estimate in rest[1 : order + 1]),
    )
    chance, frequency, period = _wave(roots[0], region.span, region.gap, weights)

    if prior.system_noise:
        fitted = (paths.at_samples - paths.departures) @ weights * samples.scale
        theta_point = np.array([estimate.median for estimate in rest[: order + 1]])
        theta_point[0] = settling.median * theta_point[1]
        point = (
            fitted,
            theta_point,
            np.array([estimate.median for estimate in rest[order + 1 :]]),
            settling.median,
        )
    else:
        point = best.fitted, best.theta, best.initial, best.settling_level
    return Assessment(
        posterior,
        probability,
        *point,
        leave_one_out(posterior.likelihood, paths),
        settling,
        theta_estimates,
        dissipation.checked_for_width(),
        frequency,
        period,
        chance,
        noise_size,
    )


def _wave(root: np.ndarray, span: float, gap: float, weights: Floats) -> tuple[float, Estimate, Estimate]:
    """The probability of a wave that can be seen, and its frequency and period if there is one.

    It can be seen when it swings back by over 4% (frequency above decay rate) within the sampled span.
    """
    visible = (root.imag > -root.real) & (root.imag * span > math.pi)
    chance = min(float(weights @ visible), 1.0)
    if chance == 0:
        return (
            0.0,
            Estimate(0.0, 0.0, 0.0, Doubt.NO_WAVE),
            Estimate(math.inf, math.inf, math.inf, Doubt.NO_WAVE),
        )
    frequency = Estimate.of(root.imag[visible] / gap, weights[visible])
    frequency = frequency.doubted(Doubt.NO_WAVE, chance < _SUPPORTED)
    frequency = frequency.doubted(Doubt.TOO_WIDE, frequency.high > 3 * frequency.low)
    turn = 2 * math.pi
    return (
        chance,
        frequency,
        Estimate(turn / frequency.median, turn / frequency.high, turn / frequency.low, frequency.doubt),
    )


def _fine_grid(span: float) -> Floats:
    """Times from 0 to the span in steps that are powers of two, finest early, where the curve moves most."""
    step = 2.0 ** math.floor(math.log2(span / _BAND_POINTS * 2))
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
