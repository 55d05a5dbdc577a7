"""One model's likelihood for one series, and whole paths drawn from it.

The filter needs Gaussian noise of known size. Proportional noise is sized from a pilot curve, and limits
become Gaussian sites; each drawn path then carries the weight that turns this into the exact likelihood.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from ..kernels import kalman
from ..kernels.kalman import Lanes, Track, run_filter
from ..kernels.smoother import run_smoother
from ..kernels.transitions import plan_steps
from ..series import MEASURED, Floats, Integers
from .importance import even_shares
from .priors import Prior, cut_normal
from .weights import IMPOSSIBLE, flattened

_NOT_DRAWING = np.empty((0, 0, 0))


class Paths(NamedTuple):
    """One path per draw (the last axis), scaled as the prior is."""

    sigma: Floats
    floor: Floats
    level: Floats
    first_state: Floats  # x, x′, …
    at_samples: Floats
    departures: Floats  # the random part of `at_samples`
    at_days: Floats
    log_corrections: Floats  # (samples, draws): the exact term over the site
    # For leaving samples out:
    sites: Floats
    errors: Floats
    error_variances: Floats
    level_mean: Floats
    level_variance: Floats

    @property
    def log_weights(self) -> Floats:
        total: Floats = self.log_corrections.sum(axis=0)
        return total

    @property
    def weights(self) -> Floats:
        """Under noise too wild to correct in full, part of the correction beats an interval from one draw."""
        return flattened(self.log_weights, self.level.size / 16)


@dataclass(frozen=True, eq=False)
class Likelihood:
    prior: Prior
    track: Track

    def with_pilot(self, curve: Floats) -> "Likelihood":
        """Size proportional noise by this curve. At a limit, what matters is the noise at the limit."""
        pilot = np.where(self.track.limits == MEASURED, curve, self.track.values)
        return Likelihood(self.prior, self.track._replace(pilot=pilot))

    def __call__(self, z: Floats) -> Floats:
        """The Gaussian log likelihood, with the level and the states integrated out."""
        runs = [
            run_filter(self.track, part, self.prior.system_noise, _NOT_DRAWING)[:3] for part in self._parts(z)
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

    def noise_deviation(self, draws: Lanes | Paths, x: Floats) -> Floats:
        return draws.sigma * np.sqrt(x * x * (self.prior.noise == "proportional") + draws.floor**2)

    def paths(self, z: Floats, days: Floats | None = None, *, leave_out: bool = False) -> Paths:
        """Draw a path for each column of z, through the samples' days and these further ones."""
        track, places = self._extended(days)
        parts, first = [], 0
        for lanes in self._parts(z):
            parts.append(self._draw(track, places, lanes, first, leave_out))
            first += lanes.sigma.size
        return Paths(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))

    def _draw(self, track: Track, places: Integers, lanes: Lanes, first: int, leave_out: bool) -> Paths:
        count, (sampled, further) = lanes.sigma.size, np.split(places, [self.track.values.size])
        # Filled day by day, so that asking for more days never changes earlier ones.
        normals = np.random.default_rng(first).standard_normal((places.size, self.prior.order + 1, count))
        filtered = run_filter(track, lanes, self.prior.system_noise, normals)
        curves, start, errors, error_variances = run_smoother(track, lanes, filtered, leave_out)
        mean, variance = filtered.level_mean, filtered.level_variance
        level = cut_normal(
            mean, np.sqrt(variance), self.prior.lowest_level, even_shares(1, first + count)[0, first:]
        )
        x, first_state = (
            columns[:, kalman.AT_ZERO] + level * columns[:, kalman.PER_LEVEL] + columns[:, kalman.DEPARTURE]
            for columns in (curves, start)
        )
        first_state[0] += level
        sites = filtered.sites[sampled]
        return Paths(
            lanes.sigma, lanes.floor, level, first_state, x[sampled], curves[sampled, kalman.DEPARTURE],
            x[further], self._log_corrections(lanes, x[sampled], sites),
            sites, errors[sampled], error_variances[sampled], mean, variance,
        )  # fmt: skip

    def _log_corrections(self, lanes: Lanes, x: Floats, sites: Floats) -> Floats:
        limits = self.track.limits != MEASURED
        if self.prior.noise == "constant" and not limits.any():
            return np.zeros(x.shape)
        deviation = self.noise_deviation(lanes, x)
        standardised = (x - self.track.values[:, None]) / deviation
        exact = log_normal(standardised**2, deviation**2)
        exact[limits] = log_ndtr(self.track.limits[limits, None] * standardised[limits])
        value, variance, log_scale = sites.swapaxes(0, 1)
        variance = np.maximum(variance, 1e-100)
        site = log_normal((value - x) ** 2 / variance, variance) + log_scale
        corrections: Floats = np.fmax(exact - site, IMPOSSIBLE)
        return corrections

    def _parts(self, z: Floats) -> Iterator[Lanes]:
        """The draws' models, in parts whose steps fit in the processor's cache."""
        lanes, size = self.prior.lanes(z), 256 if self.track.steps.lengths.size < 200 else 32
        for first in range(0, z.shape[1], size):
            yield Lanes(*[array[..., first : first + size].copy() for array in lanes])

    def _extended(self, days: Floats | None) -> tuple[Track, Integers]:
        """The track with unsampled days merged in, and the place in it of each sample and then each day."""
        if days is None:
            return self.track, np.arange(self.track.values.size)
        times = self.prior.region.times(np.append(self.prior.samples.days, days))
        rank = np.argsort(times, kind="stable")
        values, pilot = (
            np.pad(array, (0, days.size))[rank] for array in (self.track.values, self.track.pilot)
        )
        limits = np.pad(self.track.limits, (0, days.size), constant_values=kalman.UNSAMPLED)[rank]
        return Track(plan_steps(times[rank]), values, limits, pilot), np.argsort(rank)


def log_normal(squared_score: Floats, variance: Floats) -> Floats:
    density: Floats = -0.5 * (squared_score + np.log(2 * math.pi * variance))
    return density
