"""One model's likelihood for one series, and whole paths drawn from it.

The filter needs Gaussian noise of known size. Proportional noise is sized from a pilot curve, and limits
become Gaussian sites; each drawn path then carries the weight that turns this into the exact likelihood.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import log_ndtr

from ..kernels import kalman
from ..kernels.kalman import Lanes, Track, run_filter, run_smoother
from ..kernels.transitions import plan_steps
from ..series import MEASURED, Floats
from .importance import even_shares
from .priors import Prior, cut_normal

_LANES = 128  # keeps a filter's arrays in the processor's cache
_NOT_DRAWING = np.empty((0, 0, 0))


@dataclass(frozen=True, eq=False)
class Paths:
    """One path per draw (the last axis), scaled as the prior is."""

    lanes: Lanes
    level: Floats
    first_state: Floats  # x, x′, …
    at_samples: Floats
    at_days: Floats
    departures: Floats  # the random part of `at_samples`
    log_corrections: Floats  # (samples, draws): the exact term over the site
    sites: Floats  # (samples, 3, draws)
    errors: Floats  # the smoother's u by column, and D
    error_variances: Floats
    level_mean: Floats
    level_variance: Floats


@dataclass(frozen=True, eq=False)
class Likelihood:
    prior: Prior
    track: Track

    @cached_property
    def _log_kept(self) -> float:
        return self.prior.log_chance_of_level()

    def with_pilot(self, curve: Floats) -> "Likelihood":
        """Size proportional noise by this curve. At a limit, what matters is the noise at the limit itself."""
        pilot = np.where(self.track.limits == MEASURED, curve, self.track.values)
        return Likelihood(self.prior, self.track._replace(pilot=pilot))

    def __call__(self, z: Floats) -> Floats:
        """The Gaussian log likelihood, with the level and the states integrated out."""
        runs = [
            run_filter(self.track, part, self.prior.system_noise, _NOT_DRAWING)[:3]
            for part in _in_parts(self.prior.lanes(z))
        ]
        log_likelihood, level, variance = np.concatenate(runs, axis=1)
        result: Floats = log_likelihood + self.log_chance_of_level(level, variance) - self._log_kept
        return result

    def log_chance_of_level(self, mean: Floats, variance: Floats) -> Floats:
        """How much of a Gaussian level lies above the cut at zero."""
        chance: Floats = log_ndtr(
            (mean - self.prior.lowest_level + 1e-100) / np.sqrt(np.maximum(variance, 1e-300))
        )
        return chance

    def paths(self, z: Floats, days: Floats | None = None, *, leave_out: bool = False) -> Paths:
        """Draw a path for each column of z, through the samples' days and these further ones."""
        track, places = self._extended(days)
        count, order = self.track.values.size, self.prior.order
        lanes, parts = self.prior.lanes(z), []
        for index, part in enumerate(_in_parts(lanes)):
            # Seeded by part and filled day by day, so that asking for more days never changes earlier ones.
            shape = (track.values.size, order + 1, part.sigma.size)
            normals = np.random.default_rng(index).standard_normal(shape)
            filtered = run_filter(track, part, self.prior.system_noise, normals)
            smoothed = run_smoother(track, part, filtered, leave_out)
            parts.append((*smoothed, filtered.sites, filtered.level_mean, filtered.level_variance))
        curves, first, errors, error_variances, sites, mean, variance = (
            np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)
        )
        level = cut_normal(mean, np.sqrt(variance), self.prior.lowest_level, even_shares(1, mean.size)[0])
        x, first_state = (
            columns[:, kalman.AT_ZERO] + level * columns[:, kalman.PER_LEVEL] + columns[:, kalman.DEPARTURE]
            for columns in (curves, first)
        )
        first_state[0] += level
        at_samples, sites = x[places[:count]], sites[places[:count]]
        corrections = self._log_corrections(lanes, at_samples, sites)
        return Paths(
            lanes,
            level,
            first_state,
            at_samples,
            x[places[count:]],
            curves[places[:count], kalman.DEPARTURE],
            corrections,
            sites,
            errors,
            error_variances,
            mean,
            variance,
        )

    def noise_deviation(self, lanes: Lanes, x: Floats) -> Floats:
        if self.prior.noise == "constant":
            return np.broadcast_to(lanes.sigma, x.shape)
        return lanes.sigma * np.sqrt(x * x + lanes.floor**2)

    def _log_corrections(self, lanes: Lanes, x: Floats, sites: Floats) -> Floats:
        limits = self.track.limits != MEASURED
        if self.prior.noise == "constant" and not limits.any():
            return np.zeros(x.shape)
        deviation = self.noise_deviation(lanes, x)
        standardised = (x - self.track.values[:, None]) / deviation
        exact = log_normal(standardised**2, deviation**2)
        exact[limits] = log_ndtr(self.track.limits[limits, None] * standardised[limits])
        value, variance, log_scale = sites.swapaxes(0, 1)
        corrections: Floats = exact - log_normal((value - x) ** 2 / variance, variance) - log_scale
        return corrections

    def _extended(self, days: Floats | None) -> tuple[Track, np.ndarray]:
        """The track with unsampled days merged in, and the place in it of each sample and then each day."""
        if days is None:
            return self.track, np.arange(self.track.values.size)
        times = self.prior.region.times(np.append(self.prior.samples.days, days))
        rank = np.argsort(times, kind="stable")
        _, values, limits, pilot = self.track
        blank = np.zeros(days.size)
        limits = np.append(limits, np.full(days.size, kalman.UNSAMPLED))
        track = Track(
            plan_steps(times[rank]),
            np.append(values, blank)[rank],
            limits[rank],
            np.append(pilot, blank)[rank],
        )
        return track, np.argsort(rank)


def log_normal(squared_score: Floats, variance: Floats) -> Floats:
    density: Floats = -0.5 * (squared_score + np.log(2 * math.pi * variance))
    return density


def _in_parts(lanes: Lanes) -> Iterator[Lanes]:
    for first in range(0, lanes.sigma.size, _LANES):
        yield Lanes(*(array[..., first : first + _LANES].copy() for array in lanes))
