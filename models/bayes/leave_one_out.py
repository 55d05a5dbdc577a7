"""What all the other samples predict for each one, by reweighting the draws instead of refitting."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from ..kernels import kalman
from ..series import Floats, Mask
from .likelihood import Likelihood, Paths, log_normal
from .weights import normalised

_FALSE_ALARMS = 0.02  # the chance that a series with no stray sample has one flagged


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    predicted: Floats  # in the samples' units
    surprise: Floats  # a signed standard normal score

    @property
    def strays(self) -> Mask:
        flagged: Mask = np.abs(self.surprise) > -ndtri(_FALSE_ALARMS / 2 / self.surprise.size)
        return flagged


def leave_one_out(likelihood: Likelihood, paths: Paths) -> LeaveOneOut:
    value, site_variance, log_scale = paths.sites.swapaxes(0, 1)
    per_level, precision = paths.errors[:, kalman.PER_LEVEL], paths.error_variances
    error = paths.errors[:, kalman.AT_ZERO] + paths.level_mean * per_level

    # Without the sample the level is less certain, and sits elsewhere: a rank-one step back.
    integrated = np.maximum(precision - per_level**2 * paths.level_variance, 1e-9 * precision)
    miss = error / integrated
    level_mean = paths.level_mean + paths.level_variance * per_level * miss
    level_variance = paths.level_variance * precision / integrated
    log_kept = likelihood.log_chance_of_level(level_mean, level_variance)
    log_weights = paths.log_weights - paths.log_corrections
    log_weights += log_kept - likelihood.log_chance_of_level(paths.level_mean, paths.level_variance)
    log_weights -= log_normal(error * miss, 1 / integrated) + log_scale
    weights = normalised(log_weights)

    # The cut at zero lifts the level's mean, and the prediction with it.
    lowest = likelihood.prior.lowest_level
    height = (level_mean - lowest) / np.sqrt(np.maximum(level_variance, 1e-200))
    lift = np.sqrt(level_variance / (2 * math.pi)) * np.exp(-0.5 * height**2 - log_kept)
    mean = value - miss - lift * per_level / precision
    variance = np.maximum(1 / integrated - site_variance, 0) + likelihood.noise_deviation(paths, mean) ** 2

    samples = likelihood.prior.samples
    below = np.einsum(
        "id,id->i", weights, ndtr((likelihood.track.values[:, None] - mean) / np.sqrt(variance))
    )
    surprise = ndtri(np.clip(below, 1e-15, 1 - 1e-15))
    surprise[surprise * samples.limits < 0] = 0.0  # a limit is no surprise on its own side
    predicted = np.maximum(np.einsum("id,id->i", weights, mean) * samples.scale, lowest)
    return LeaveOneOut(predicted, surprise)
