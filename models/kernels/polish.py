"""Levenberg-Marquardt on the roots alone, from many starts at once, inside a box."""

import numpy as np

from ..series import Floats, Integers
from .compiled import inner, kernel
from .projection import Target, orthogonalise, project
from .roots import is_frequency

_NUDGE = 1e-7  # for the derivatives, which ride along as extra lanes
_MOST_ROUNDS = 200
_LEADER_TOLERANCE = 1e-14  # relative gain at which the best start has converged
_FOLLOWER_TOLERANCE = 1e-5
_PATIENCE = 60.0  # another start stops when this many times its expected gain would not catch the best


@inner
def _damped_step(normal: Floats, gradient: Floats, damping: Floats, step: Floats) -> float:
    """Solve (normal + diag(damping)) step = −gradient, and return the gain that the step promises."""
    order = step.size
    system = np.zeros((order, order))
    for k in range(order):
        step[k] = -gradient[k]
        for j in range(order):
            system[k, j] = normal[k, j] + (damping[k] if j == k else 0.0)
    for k in range(order):
        for i in range(order):
            factor = system[i, k] / system[k, k] if i != k else 0.0
            step[i] -= factor * step[k]
            for j in range(order):
                system[i, j] -= factor * system[k, j]
    promise = 0.0
    for k in range(order):
        step[k] /= system[k, k]
        promise += step[k] * (damping[k] * step[k] - gradient[k])
    return promise


@inner
def _products(trials: Floats, pairs: Integers, running: Integers, target: Target) -> Floats:
    """For each running start, the inner products of its residual's derivatives and (last) its residual."""
    order, count = trials.shape[1], running.size
    lanes = (count * (order + 1) + 3) // 4 * 4  # whole vectors; spare lanes repeat earlier ones
    roots, lane_pairs = np.zeros((order, lanes)), np.zeros(lanes, np.int64)
    for lane in range(lanes):
        start = running[lane % count]
        lane_pairs[lane] = pairs[start]
        for k in range(order):
            roots[k, lane] = trials[start, k] + (_NUDGE if k == lane // count else 0.0)
    if target.floor > 0 or target.limits.any():
        residuals = project(roots, lane_pairs, target)[0]
    else:  # plain least squares needs one pass, and no curves
        levels, columns = orthogonalise(roots, lane_pairs, target)
        residuals = columns[-1]
        for lane in range(lanes):
            # A start's nudged lanes follow it, so that no derivative is taken across the bound.
            if levels[order * count + lane % count] < target.lowest_level:
                for i in range(residuals.shape[0]):
                    residuals[i, lane] += (levels[lane] - target.lowest_level) * columns[-2, i, lane]
    products = np.zeros((order + 1, order + 1, count))
    for i in range(residuals.shape[0]):
        for k in range(order):
            for slot in range(count):
                lane = k * count + slot
                residuals[i, lane] = (residuals[i, lane] - residuals[i, order * count + slot]) / _NUDGE
        for k in range(order + 1):
            for j in range(k + 1):
                for slot in range(count):
                    products[k, j, slot] += residuals[i, k * count + slot] * residuals[i, j * count + slot]
    return products


@kernel
def polish(
    trials: Floats, pairs: Integers, bounds: tuple[float, float, float], target: Target
) -> tuple[Floats, ...]:
    """Move each start (a row of `trials`) downhill. Gives the roots and sums of squares reached.

    `bounds` are the lowest and highest ln(rate), and the highest frequency.
    """
    starts, order = trials.shape
    roots, gradient, scale = np.zeros((starts, order)), np.zeros((starts, order)), np.zeros((starts, order))
    normal = np.zeros((starts, order, order))
    squares, promise, damping = np.zeros(starts), np.zeros(starts), np.zeros(starts)
    step, diagonal = np.zeros(order), np.zeros(order)
    low, high = np.zeros((starts, order)), np.zeros((starts, order))
    running, count, best = np.zeros(starts, np.int64), starts, np.inf
    for start in range(starts):
        running[start], squares[start], promise[start], damping[start] = start, np.inf, 1.0, 1e-2
        for k in range(order):
            wave = is_frequency(k, pairs[start])
            low[start, k], high[start, k] = (-bounds[2], bounds[2]) if wave else (bounds[0], bounds[1])

    for round_ in range(_MOST_ROUNDS):
        products = _products(trials, pairs, running[:count], target)
        for slot in range(count):
            start, reached = running[slot], products[order, order, slot]
            kept = (squares[start] - reached) / promise[start]  # the share of the promise that was kept
            damping[start] *= 0.2 if kept > 0.6 else 1.0 if kept > 0.3 else 3.0 if kept > 0 else 8.0
            if kept > 0:
                squares[start], best = reached, reached if reached < best else best
                for k in range(order):
                    roots[start, k], gradient[start, k] = trials[start, k], products[order, k, slot]
                    for j in range(k + 1):
                        normal[start, k, j] = normal[start, j, k] = products[k, j, slot]
                    if normal[start, k, k] > scale[start, k]:
                        scale[start, k] = normal[start, k, k]

        still = 0
        for slot in range(count):
            start = running[slot]
            for k in range(order):
                at, slope = roots[start, k], gradient[start, k]
                pinned = (at <= low[start, k] and slope > 0) or (at >= high[start, k] and slope < 0)
                diagonal[k] = 1e200 if pinned else damping[start] * scale[start, k] + 1e-200
            promise[start] = _damped_step(normal[start], gradient[start], diagonal, step)
            for k in range(order):
                at = roots[start, k] + step[k]
                trials[start, k] = (
                    low[start, k] if at < low[start, k] else high[start, k] if at > high[start, k] else at
                )
            hopeful = round_ < 3 or squares[start] - _PATIENCE * promise[start] <= best
            tolerance = _LEADER_TOLERANCE if squares[start] == best else _FOLLOWER_TOLERANCE
            if hopeful and promise[start] > tolerance * squares[start] + 1e-32:
                running[still], still = start, still + 1
        count = still
        if count == 0:
            break
    return roots, squares
