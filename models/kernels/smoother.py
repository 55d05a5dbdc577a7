"""The backward pass that goes with the Kalman filter."""

from typing import NamedTuple

import numpy as np

from ..series import Floats
from .compiled import kernel
from .kalman import Filtered, Lanes, Track
from .lanes import add_product, advance, advance_covariance, assign, square, transpose


class Smoothed(NamedTuple):
    """Given the level and all sites. Given the others, a site is expected at its value − u/D, ± √(1/D)."""

    x: Floats  # (times, columns, lanes)
    first_state: Floats  # (order, columns, lanes)
    errors: Floats  # (times, columns, lanes): the smoothing errors u
    # These are zero unless asked for.
    variances: Floats  # (times, lanes): of x
    error_variances: Floats  # (times, lanes): D


@kernel
def run_smoother(track: Track, model: Lanes, filtered: Filtered, with_variances: bool) -> Smoothed:
    """Pass backward, by de Jong's recursions."""
    order, columns, lanes = filtered.start.shape
    times = track.values.size
    paths, errors = np.zeros((times, columns, lanes)), np.zeros((times, columns, lanes))
    variances, error_variances = np.zeros((times, lanes)), np.zeros((times, lanes))
    cumulant, scratch_cumulant = np.zeros((order, columns, lanes)), np.zeros((order, columns, lanes))
    information, scratch = np.zeros((order, order, lanes)), np.zeros((order, order, lanes))
    back, weighted = np.zeros((order, order, lanes)), np.zeros((order, 1, lanes))
    explained = np.zeros(lanes)  # the part of x's predicted variance that later sites account for

    for i in range(times - 1, -1, -1):
        cross, precision = filtered.cross[i], filtered.precision[i]
        for column in range(columns):
            for k in range(order):
                for lane in range(lanes):
                    paths[i, column, lane] += cross[k, 0, lane] * cumulant[k, column, lane]
            for lane in range(lanes):
                error = filtered.innovations[i, column, lane] - precision[lane] * paths[i, column, lane]
                errors[i, column, lane] = error
                cumulant[0, column, lane] += error
            for lane in range(lanes):
                paths[i, column, lane] += (
                    filtered.predicted[i, column, lane] + cross[0, 0, lane] * errors[i, column, lane]
                )
        if with_variances:
            weighted[:], explained[:] = 0.0, 0.0
            add_product(weighted, information, cross)
            for k in range(order):
                for lane in range(lanes):
                    term = weighted[k, 0, lane] * precision[lane]
                    explained[lane] += weighted[k, 0, lane] * cross[k, 0, lane]
                    information[k, 0, lane] -= term
                    information[0, k, lane] -= term
            for lane in range(lanes):
                left = 1 - cross[0, 0, lane] * precision[lane]  # of that variance, after this site
                variances[i, lane] = left * (cross[0, 0, lane] - left * explained[lane])
                error_variances[i, lane] = precision[lane] * (1 + precision[lane] * explained[lane])
                information[0, 0, lane] += error_variances[i, lane]
        transpose(back, filtered.changes[track.steps.before[i]])
        advance(cumulant, back, scratch_cumulant)
        if with_variances:
            advance_covariance(information, back, scratch)
    first_state = np.zeros((order, columns, lanes))
    assign(first_state, filtered.start)
    add_product(first_state, square(model.start_factor), cumulant)
    return Smoothed(paths, first_state, errors, variances, error_variances)
