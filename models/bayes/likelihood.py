"""One model's likelihood for one series, and whole paths drawn from it.

The filter needs Gaussian noise of known size. Proportional noise is sized from a pilot curve, and limits
become Gaussian sites; each drawn path then carries the weight that turns this into the exact likelihood.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import erfcx, log_ndtr

from ..kernels import kalman
from ..kernels.kalman import Filtered, Lanes, Track, run_filter
from ..kernels.smoother import Smoothed, run_smoother
from ..kernels.transitions import plan_steps
from ..series import ABOVE, BELOW, MEASURED, Floats, Integers
from .importance import quasi_uniform
from .priors import Prior, cut_normal
from .weights import IMPOSSIBLE

_NOT_DRAWING = np.empty((0, 0, 0))


class Paths(NamedTuple):
    """One path per draw (the last axis), scaled as the prior is."""

    sigma: Floats
    floor: Floats
    level: Floats
    first_state: Floats  # x, x′, …
    at_days: Floats
    log_corrections: Floats  # the exact likelihood over the Gaussian one


class Batch(NamedTuple):
    """The filter's and the smoother's work on some of the draws, and a path drawn for each."""

    lanes: Lanes
    filtered: Filtered
    smoothed: Smoothed
    level: Floats
    x: Floats  # (times, lanes)
    log_corrections: Floats  # (times, lanes): the exact term over the site


@dataclass(frozen=True, eq=False)
class Likelihood:
    prior: Prior
    track: Track

    def with_pilot(self, curve: Floats) -> "Likelihood":
        """Size proportional noise by this curve. At a limit, what matters is the noise at the limit."""
        pilot = np.where(self.track.limits == MEASURED, curve, self.track.values)
        return Likelihood(self.prior, self.track._replace(pilot=pilot))

    def without(self, sample: int) -> "Likelihood":
        """With the same prior, and the sample at this position unseen."""
        limits = self.track.limits.copy()
        limits[sample] = kalman.UNSAMPLED
        return Likelihood(self.prior, self.track._replace(limits=limits))

    def __call__(self, z: Floats) -> Floats:
        """The Gaussian log likelihood, with the level and the states integrated out."""
        runs = [
            run_filter(self.track, part, self.prior.system_noise, _NOT_DRAWING)[:3] for part in self._lanes(z)
        ]
        log_likelihood, level, variance = np.concatenate(runs, axis=1)
        cut: Floats = log_likelihood + self.log_chance_of_level(level, variance)
        return cut - self.prior.log_chance_of_level

    def log_chance_of_level(self, mean: Floats, variance: Floats) -> Floats:
        """How much of a Gaussian level lies above the cut at zero."""
        height = (mean - self.prior.lowest_level + 1e-100) / np.sqrt(np.maximum(variance, 1e-300))
        chance, near = np.zeros(height.shape), ~(height > 6)
        chance[near] = log_ndtr(height[near])
        return chance

    def cut_level(self, mean: Floats, variance: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of what the cut at zero leaves of a Gaussian level."""
        deviation = np.sqrt(np.maximum(variance, 1e-200))
        height = np.clip((mean - self.prior.lowest_level) / deviation, -1e3, 30)
        hazard = math.sqrt(2 / math.pi) / erfcx(-height / math.sqrt(2))
        lifted = np.maximum(mean + deviation * hazard, self.prior.lowest_level)
        return lifted, variance * np.maximum(1 - hazard * (hazard + height), 0)

    def noise_deviation(self, draws: Lanes | Paths, x: Floats) -> Floats:
        signal = x if self.prior.noise == "proportional" else np.zeros(x.shape)
        return draws.sigma * np.sqrt(signal**2 + draws.floor**2)

    def paths(self, z: Floats, days: Floats) -> Paths:
        """Draw a path for each column of z, and keep its values on these days."""
        track, places = self._extended(days, floors=np.empty(0))
        parts = []
        for lanes, _, smoothed, level, x, log_corrections in self.batches(z, track):
            state = _combined(smoothed.first_state, level)
            state[0] += level
            parts.append((lanes.sigma, lanes.floor, level, state, x[places], log_corrections.sum(axis=0)))
        return Paths(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))

    def moments(self, z: Floats, days: Floats, *, with_variances: bool = True) -> tuple[Floats, Floats]:
        """The mean and variance of x, (days, draws), given each column of z. Nothing in them is random."""
        track, places = self._extended(days, floors=self._days_at_risk_of_negative())
        means, variances = [], []
        for lanes in self._lanes(z):
            no_noise = np.zeros((track.values.size, self.prior.order + 1, lanes.sigma.size))
            filtered = run_filter(track, lanes, self.prior.system_noise, no_noise)
            smoothed = run_smoother(track, lanes, filtered, with_variances)
            level, level_variance = self.cut_level(filtered.level_mean, filtered.level_variance)
            per_level = smoothed.x[places, kalman.PER_LEVEL]
            means.append(smoothed.x[places, kalman.AT_ZERO] + level * per_level)
            variances.append(np.maximum(smoothed.variances[places], 0) + level_variance * per_level**2)
        return np.hstack(means), np.hstack(variances)

    def batches(self, z: Floats, track: Track, *, with_variances: bool = False) -> Iterator[Batch]:
        first = 0
        for lanes in self._lanes(z):
            count = lanes.sigma.size
            # Filled day by day, so that asking for later days never changes earlier ones.
            shape = track.values.size, self.prior.order + 1, count
            normals = np.random.default_rng(first).standard_normal(shape)
            filtered = run_filter(track, lanes, self.prior.system_noise, normals)
            smoothed = run_smoother(track, lanes, filtered, with_variances)
            shares = quasi_uniform(1, first + count)[0, first:]
            deviation = np.sqrt(filtered.level_variance)
            level = cut_normal(filtered.level_mean, deviation, self.prior.lowest_level, shares)
            x = _combined(smoothed.x, level)
            yield Batch(lanes, filtered, smoothed, level, x, self._log_corrections(track, lanes, x, filtered))
            first += count

    def _log_corrections(self, track: Track, lanes: Lanes, x: Floats, filtered: Filtered) -> Floats:
        corrections = np.zeros(x.shape)
        inexact = track.limits != kalman.UNSAMPLED
        if self.prior.noise == "constant":
            inexact &= track.limits != MEASURED
        x, sides = x[inexact], track.limits[inexact]
        limits, deviation = sides != MEASURED, self.noise_deviation(lanes, x)
        standardised = (x - track.values[inexact, None]) / deviation
        exact = log_normal(standardised**2, deviation**2)
        exact[limits] = log_ndtr(sides[limits, None] * standardised[limits])
        value, variance, log_scale = filtered.sites[inexact].swapaxes(0, 1)
        variance = np.maximum(variance, 1e-100)
        site = log_normal((value - x) ** 2 / variance, variance) + log_scale
        corrections[inexact] = np.fmax(exact - site, IMPOSSIBLE)
        return corrections

    def _lanes(self, z: Floats) -> Iterator[Lanes]:
        """The draws' models, in batches whose steps fit in the processor's cache."""
        lanes, size = self.prior.lanes(z), 256 if self.track.steps.lengths.size < 200 else 32
        for first in range(0, z.shape[1], size):
            yield Lanes(*[array[..., first : first + size].copy() for array in lanes])

    def _days_at_risk_of_negative(self) -> Floats:
        """Under a `<` limit nothing else stops system noise from taking a curve far below zero."""
        samples = self.prior.samples
        at_risk = self.prior.system_noise and samples.lowest_possible == 0
        return samples.days[samples.limits == BELOW] if at_risk else np.empty(0)

    def _extended(self, days: Floats, floors: Floats) -> tuple[Track, Integers]:
        """The track with these days merged in, and each one's place in it. `floors` get a limit of `>0`."""
        sampled = self.prior.samples.days
        unsampled = np.setdiff1d(days, sampled)
        added = np.append(floors, unsampled)
        if not added.size:
            return self.track, np.searchsorted(sampled, days)
        merged = np.append(added, sampled)
        rank, zeros = np.argsort(merged, kind="stable"), np.zeros(added.size)
        limits = np.repeat([ABOVE, kalman.UNSAMPLED], [floors.size, unsampled.size])
        track = Track(
            plan_steps(self.prior.region.times(merged[rank])),
            np.append(zeros, self.track.values)[rank],
            np.append(limits, self.track.limits)[rank],
            np.append(zeros, self.track.pilot)[rank],
        )
        return track, np.searchsorted(merged[rank], days)


def _combined(columns: Floats, level: Floats) -> Floats:
    """The drawn values that the filter's three columns stand for."""
    return columns[:, kalman.AT_ZERO] + level * columns[:, kalman.PER_LEVEL] + columns[:, kalman.DEPARTURE]


def log_normal(squared_score: Floats, variance: Floats) -> Floats:
    density: Floats = -0.5 * (squared_score + np.log(2 * math.pi * variance))
    return density
