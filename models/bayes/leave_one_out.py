"""What all the other samples predict for each one: by reweighting or, where that fails, by refitting."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from ..kernels import kalman
from ..series import Floats, Mask
from .importance import ImportanceSample, fit_mixture
from .likelihood import Batch, Likelihood, log_normal
from .pareto import Weights, pareto_smoothed
from .posterior import DRAWS, Posterior
from .weights import resample

_FALSE_ALARMS = 0.02  # the chance that a series with no stray sample has one flagged
_MOST_REFITS = 4
_LONGEST_REFITTED = 250  # samples; a refit takes as long as the series is
_REFIT_EFFECTIVE_DRAWS = 100
_ROWS_AT_ONCE = 128
_MOST_CELLS = 2_000_000  # samples × draws


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    predicted: Floats  # in the samples' units
    surprise: Floats  # a signed standard normal score
    pareto_k: Floats  # of the weights behind each prediction: the refit's, if there was one
    reliable: Mask

    @property
    def strays(self) -> Mask:
        flagged: Mask = np.abs(self.surprise) > -ndtri(_FALSE_ALARMS / 2 / self.surprise.size)
        return flagged


def leave_one_out(posterior: Posterior) -> LeaveOneOut:
    likelihood, z = posterior.likelihood, posterior.z
    samples, values = likelihood.prior.samples, likelihood.track.values
    if len(samples) * z.shape[1] > _MOST_CELLS:
        z = z[:, :: z.shape[1] // DRAWS]
    batches = likelihood.batches(z, likelihood.track, with_variances=True)
    log_weights, means, variances = np.concatenate(
        [_reweighted(likelihood, each) for each in batches], axis=-1
    )

    predicted, below, k = np.empty((3, len(samples)))
    reliable = np.empty(len(samples), dtype=bool)
    for first in range(0, len(samples), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        weights = pareto_smoothed(log_weights[rows])
        predicted[rows], below[rows] = _prediction(values[rows, None], means[rows], variances[rows], weights)
        k[rows], reliable[rows] = weights.pareto_k, weights.reliable

    worst_first = [int(row) for row in np.argsort(-k) if not reliable[row]]
    for row in worst_first[: _MOST_REFITS if len(samples) <= _LONGEST_REFITTED else 0]:
        predicted[row], below[row], k[row], reliable[row] = _refitted(likelihood, row, z, log_weights[row])

    surprise = ndtri(np.clip(below, 1e-15, 1 - 1e-15))
    surprise[surprise * samples.limits < 0] = 0.0  # a limit is no surprise on its own side
    return LeaveOneOut(np.maximum(predicted * samples.scale, samples.lowest_possible), surprise, k, reliable)


def _prediction(values: Floats, means: Floats, variances: Floats, weights: Weights) -> tuple[Floats, Floats]:
    """The mean of a mixture of Gaussian readings, and its chance of a reading below the value."""
    chances = ndtr((values - means) / np.sqrt(variances))
    return (weights.values * means).sum(axis=-1), (weights.values * chances).sum(axis=-1)


def _reweighted(likelihood: Likelihood, batch: Batch) -> Floats:
    """(3, samples, draws): without each sample, a draw's log weight and its reading's mean and variance."""
    filtered, smoothed = batch.filtered, batch.smoothed
    value, site_variance, log_scale = filtered.sites.swapaxes(0, 1)
    per_level, precision = smoothed.errors[:, kalman.PER_LEVEL], smoothed.error_variances
    error = smoothed.errors[:, kalman.AT_ZERO] + filtered.level_mean * per_level

    # Without the sample the level is less certain, and sits elsewhere: a rank-one step back.
    integrated = np.maximum(precision - per_level**2 * filtered.level_variance, 1e-9 * precision)
    miss = error / integrated
    level_mean = filtered.level_mean + filtered.level_variance * per_level * miss
    level_variance = filtered.level_variance * precision / integrated
    log_kept = likelihood.log_chance_of_level(level_mean, level_variance)
    log_weights = batch.log_corrections.sum(axis=0) - batch.log_corrections
    log_weights += log_kept - likelihood.log_chance_of_level(filtered.level_mean, filtered.level_variance)
    log_weights -= log_normal(error * miss, 1 / integrated) + log_scale

    # The cut at zero lifts the level's mean, and the prediction with it.
    height = (level_mean - likelihood.prior.lowest_level) / np.sqrt(np.maximum(level_variance, 1e-200))
    lift = np.sqrt(level_variance / (2 * math.pi)) * np.exp(-0.5 * height**2 - log_kept)
    mean = value - miss - lift * per_level / precision
    noise = likelihood.noise_deviation(batch.lanes, mean)
    return np.array([log_weights, mean, np.maximum(1 / integrated - site_variance, 0) + noise**2])


def _refitted(
    whole: Likelihood, row: int, z: Floats, log_weights: Floats
) -> tuple[Floats, Floats, float, bool]:
    """Sample the posterior without this sample, starting from the draws that reweighting favours."""
    likelihood, day = whole.without(row), whole.prior.samples.days[row : row + 1]
    sample = ImportanceSample(likelihood, fit_mixture(z, log_weights))
    sampled = sample.smoothed_weights(_REFIT_EFFECTIVE_DRAWS, least_rounds=1)
    paths = likelihood.paths(sample.z[:, resample(sampled.values, DRAWS)], day)
    correction, x = pareto_smoothed(paths.log_corrections), paths.at_days[0]
    variances = likelihood.noise_deviation(paths, x) ** 2
    mean, below = _prediction(whole.track.values[row], x, variances, correction)
    k = max(float(sampled.pareto_k), float(correction.pareto_k))
    return mean, below, k, bool(sampled.reliable and correction.reliable)
