"""The Kalman filter of all six models. Mn is MnS with no system noise.

The state is s = (x − level, x′, …). Its mean is linear in the level, so the filter carries it in columns:
the mean at level 0, its change per unit of level and, when drawing, a random departure from the mean.

Each sample enters as a Gaussian *site*. A measured value is its own site. A limit gets the site that matches
the mean and variance of the truncated prediction. Callers reweight drawn paths from sites to exact terms.
"""

import math
from typing import NamedTuple

import numpy as np

from ..series import Floats, Integers
from .compiled import inner, kernel, leaf
from .lanes import add_scaled, advance, advance_covariance, assign, square, square_roots
from .transitions import Steps, step_changes, step_covariances

UNSAMPLED = 2  # in `limits`: a time at which the path is wanted, but nothing was measured
AT_ZERO, PER_LEVEL, DEPARTURE = 0, 1, 2  # the columns
SITE_VALUE, SITE_VARIANCE, SITE_LOG_SCALE = 0, 1, 2
_LOG_TWO_PI = math.log(2 * math.pi)


class Track(NamedTuple):
    """What is known at each time."""

    steps: Steps
    values: Floats
    limits: Integers
    pilot: Floats  # a site's variance is σ² (pilot² + floor²)


class Lanes(NamedTuple):
    """One model per lane, with the Gaussian prior of its level and first state."""

    drift: Floats
    intensity: Floats  # of the system noise
    sigma: Floats
    floor: Floats
    start_mean: Floats  # of x
    start_factor: Floats  # a square root of the first state's covariance
    level_mean: Floats
    level_variance: Floats


class Filtered(NamedTuple):
    log_likelihood: Floats
    level_mean: Floats
    level_variance: Floats
    # The rest is for the smoother, and is kept only when drawing.
    changes: Floats
    start: Floats  # the first state's prior, by column
    sites: Floats  # (times, 3, lanes)
    predicted: Floats  # (times, columns, lanes): x before the sample is seen
    innovations: Floats  # (times, columns, lanes), over their variance
    cross: Floats  # (times, order, 1, lanes): covariance of the state with x
    precision: Floats  # (times, lanes): of the innovation, 0 where unsampled


@inner
def _limit_site(
    limit: float, side: int, mean: float, variance: float, noise: float
) -> tuple[float, float, float]:
    total = variance + noise
    z = side * (mean - limit) / math.sqrt(total)
    if z > -25:
        z = z if z < 6 else 6.0
        chance = 0.5 * math.erfc(-z / math.sqrt(2.0))
        hazard, log_chance = math.exp(-0.5 * (z * z + _LOG_TWO_PI)) / chance, math.log(chance)
        excess = hazard + z
    else:  # the tail's own series, where the error function underflows
        excess = (2 / (z * z) - 1) / z
        hazard = excess - z
        log_chance = -0.5 * (z * z + _LOG_TWO_PI) - math.log(hazard)
    widened, shift = total / (hazard * excess), side * math.sqrt(total) / excess
    log_scale = log_chance + 0.5 * (shift * shift / widened + math.log(widened) + _LOG_TWO_PI)
    return mean + shift, widened - variance, log_scale


@leaf
def _shake(means: Floats, factor: Floats, normals: Floats) -> None:
    for i in range(factor.shape[0]):
        for k in range(i + 1):
            for lane in range(factor.shape[2]):
                means[i, DEPARTURE, lane] += factor[i, k, lane] * normals[k, lane]


@leaf
def _add_outer(out: Floats, factor: float, cross: Floats, row: Floats) -> None:
    """out += factor × cross · row, for a column and a row"""
    for k in range(out.shape[0]):
        for j in range(out.shape[1]):
            for lane in range(out.shape[2]):
                out[k, j, lane] += factor * cross[k, 0, lane] * row[j, lane]


@kernel
def run_filter(track: Track, model: Lanes, system_noise: bool, normals: Floats) -> Filtered:
    """Filter forward. With standard `normals`, (times, order + 1, lanes), also prepare to draw a path."""
    order, _, lanes = model.drift.shape
    times, drawing = track.values.size, normals.size > 0
    columns, kept = (3, times) if drawing else (2, 1)
    changes = step_changes(model.drift, track.steps)
    noises = step_covariances(model.drift, model.intensity, changes, track.steps) if system_noise else changes
    noise_factors = square_roots(noises) if system_noise and drawing else noises

    covariance, means = square(model.start_factor), np.zeros((order, columns, lanes))
    total, product = np.zeros(lanes), np.zeros(lanes)
    level, level_variance = np.zeros(lanes), np.zeros(lanes)
    for lane in range(lanes):
        means[0, AT_ZERO, lane], means[0, PER_LEVEL, lane], product[lane] = model.start_mean[lane], -1.0, 1.0
        level[lane], level_variance[lane] = model.level_mean[lane], model.level_variance[lane]
    if drawing:
        _shake(means, model.start_factor, normals[0])
    start = np.zeros((order, columns, lanes))
    assign(start, means)
    sites, predicted = np.zeros((kept, 3, lanes)), np.zeros((kept, columns, lanes))
    innovations, cross = np.zeros((kept, columns, lanes)), np.zeros((kept, order, 1, lanes))
    precision, gain = np.zeros((kept, lanes)), np.zeros((order, lanes))
    scratch_means, scratch = np.zeros((order, columns, lanes)), np.zeros((order, order, lanes))

    for i in range(times):
        slot, step, side = i if drawing else 0, track.steps.before[i], track.limits[i]
        if step:
            advance(means, changes[step], scratch_means)
            advance_covariance(covariance, changes[step], scratch)
            if system_noise:
                add_scaled(covariance, 1.0, noises[step])
                if drawing:
                    _shake(means, noise_factors[step], normals[i])
        for column in range(columns):
            for lane in range(lanes):
                predicted[slot, column, lane] = means[0, column, lane] + (column == PER_LEVEL)
        for k in range(order):
            for lane in range(lanes):
                cross[slot, k, 0, lane] = covariance[k, 0, lane]
        if side == UNSAMPLED:
            continue

        site, value, pilot = sites[slot], track.values[i], track.pilot[i]
        for lane in range(lanes):
            sigma, floor = model.sigma[lane], model.floor[lane]
            site[SITE_VALUE, lane] = value
            site[SITE_VARIANCE, lane] = sigma * sigma * (pilot * pilot + floor * floor)
        if side != 0:
            for lane in range(lanes):
                slope = predicted[slot, PER_LEVEL, lane]
                mean = predicted[slot, AT_ZERO, lane] + slope * level[lane]
                variance = covariance[0, 0, lane] + slope * slope * level_variance[lane]
                site[SITE_VALUE, lane], site[SITE_VARIANCE, lane], site[SITE_LOG_SCALE, lane] = _limit_site(
                    value, side, mean, variance, site[SITE_VARIANCE, lane]
                )
                total[lane] += site[SITE_LOG_SCALE, lane]

        for lane in range(lanes):
            inverse = 1 / (covariance[0, 0, lane] + site[SITE_VARIANCE, lane])
            precision[slot, lane] = inverse
            innovations[slot, AT_ZERO, lane] = (site[SITE_VALUE, lane] - means[0, AT_ZERO, lane]) * inverse
        for lane in range(lanes):
            innovations[slot, PER_LEVEL, lane] = -predicted[slot, PER_LEVEL, lane] * precision[slot, lane]
        if drawing:
            for lane in range(lanes):
                error = math.sqrt(site[SITE_VARIANCE, lane]) * normals[i, order, lane]
                innovations[slot, DEPARTURE, lane] = (error - means[0, DEPARTURE, lane]) * precision[
                    slot, lane
                ]
        for lane in range(lanes):
            slope, spread = predicted[slot, PER_LEVEL, lane], level_variance[lane]
            error = site[SITE_VALUE, lane] - predicted[slot, AT_ZERO, lane] - slope * level[lane]
            given_level = covariance[0, 0, lane] + site[SITE_VARIANCE, lane]
            inverse = 1 / (given_level + slope * slope * spread)
            total[lane] -= 0.5 * (error * error * inverse + _LOG_TWO_PI)
            product[lane] *= inverse
            level[lane] += spread * slope * error * inverse
            level_variance[lane] = spread * given_level * inverse
        if i % 16 == 15:  # logarithms are slow, and longer products overflow
            for lane in range(lanes):
                total[lane], product[lane] = total[lane] + 0.5 * math.log(product[lane]), 1.0

        for k in range(order):
            for lane in range(lanes):
                gain[k, lane] = covariance[k, 0, lane] * precision[slot, lane]
        _add_outer(means, 1.0, cross[slot], innovations[slot])
        _add_outer(covariance, -1.0, cross[slot], gain)
    for lane in range(lanes):
        total[lane] += 0.5 * math.log(product[lane])
    return Filtered(
        total, level, level_variance, changes, start, sites, predicted, innovations, cross, precision
    )
