"""The backward pass that goes with the Kalman filter."""

import numpy as np

from ..series import Floats
from .compiled import kernel
from .kalman import Filtered, Lanes, Track
from .lanes import add_product, advance, advance_covariance, assign, square, transpose


@kernel
def run_smoother(track: Track, model: Lanes, filtered: Filtered, leave_out: bool) -> tuple[Floats, ...]:
    """Pass backward (de Jong's recursions). Gives, by column, x at each time and the first state.

    Also, for leaving each sample out, its smoothing error u and that error's variance D: given all the other
    sites, this one is expected at its value − u/D, with variance 1/D.
    """
    order, columns, lanes = filtered.start.shape
    times = track.values.size
    paths, errors = np.zeros((times, columns, lanes)), np.zeros((times, columns, lanes))
    error_variances = np.zeros((times, lanes))
    pull, scratch_pull = np.zeros((order, columns, lanes)), np.zeros((order, columns, lanes))
    information, scratch = np.zeros((order, order, lanes)), np.zeros((order, order, lanes))
    back, weighted = np.zeros((order, order, lanes)), np.zeros((order, 1, lanes))

    for i in range(times - 1, -1, -1):
        cross, precision = filtered.cross[i], filtered.precision[i]
        for column in range(columns):
            for k in range(order):
                for lane in range(lanes):
                    paths[i, column, lane] += cross[k, 0, lane] * pull[k, column, lane]
            for lane in range(lanes):
                error = filtered.innovations[i, column, lane] - precision[lane] * paths[i, column, lane]
                errors[i, column, lane] = error
                pull[0, column, lane] += error
            for lane in range(lanes):
                paths[i, column, lane] += (
                    filtered.predicted[i, column, lane] + cross[0, 0, lane] * errors[i, column, lane]
                )
        if leave_out:
            weighted[:] = 0.0
            add_product(weighted, information, cross)
            for k in range(order):
                for lane in range(lanes):
                    term = weighted[k, 0, lane] * precision[lane]
                    error_variances[i, lane] += term * cross[k, 0, lane] * precision[lane]
                    information[k, 0, lane] -= term
                    information[0, k, lane] -= term
            for lane in range(lanes):
                error_variances[i, lane] += precision[lane]
                information[0, 0, lane] += error_variances[i, lane]
        transpose(back, filtered.changes[track.steps.before[i]])
        advance(pull, back, scratch_pull)
        if leave_out:
            advance_covariance(information, back, scratch)
    first_state = np.zeros((order, columns, lanes))
    assign(first_state, filtered.start)
    add_product(first_state, square(model.start_factor), pull)
    return paths, first_state, errors, error_variances
