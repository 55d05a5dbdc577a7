"""Given the roots, the curve is linear in its level and initial state. This solves for them.

The level's column comes last, so that holding the level at its bound takes no second pass.
"""

import math
from typing import NamedTuple

import numpy as np

from ..series import Floats, Integers
from .compiled import inner, kernel, leaf
from .roots import drift_matrices
from .transitions import Steps, advance_row, step_rows

_DEPENDENT = 1e-20  # for each sample; a column with less left of its own direction is rounding error
_PROPORTIONAL_PASSES = 4
_MOST_PASSES = 12


class Target(NamedTuple):
    """The samples to fit, scaled to about 1."""

    steps: Steps
    values: Floats
    limits: Integers
    first_weights: Floats  # 1 / standard deviation, for the first pass
    floor: float  # of proportional noise; 0 for constant noise
    lowest_level: float  # 0, or −∞ if a sample is negative


@inner
def _fill_basis(basis: Floats, roots: Floats, pairs: Integers, steps: Steps, weights: Floats) -> None:
    """basis[: order + 1] = the solutions from each unit state and then a constant, times the weights"""
    order, lanes = roots.shape
    last = drift_matrices(roots, pairs)[order - 1]
    changes, scratch = step_rows(last, steps), np.zeros((2 * order, lanes))
    row = np.zeros((order, lanes))
    for lane in range(lanes):
        row[0, lane] = 1.0
    for i in range(steps.before.size):
        advance_row(row, changes[steps.before[i]], last, scratch)
        for lane in range(lanes):
            basis[order, i, lane] = weights[i]
        for k in range(order):
            for lane in range(lanes):
                row[k, lane], basis[k, i, lane] = scratch[k, lane], scratch[k, lane] * weights[i]


@leaf
def _weigh(columns: Floats, basis: Floats, response: Floats, weights: Floats) -> None:
    """columns = the basis and then the response, each times the weights"""
    size, samples, lanes = basis.shape
    for k in range(size + 1):
        source = basis[k] if k < size else response
        for i in range(samples):
            for lane in range(lanes):
                columns[k, i, lane] = source[i, lane] * weights[i, lane]


@inner
def _least_squares(columns: Floats, lowest_level: float) -> Floats:
    """The coefficients, by modified Gram-Schmidt. `columns` end orthogonal, the last as the residual."""
    size, samples, lanes = columns.shape[0] - 1, columns.shape[1], columns.shape[2]
    triangle, inverse = np.zeros((size, size + 1, lanes)), np.zeros(lanes)
    for k in range(size):
        for j in range(k, size + 1):
            for i in range(samples):
                for lane in range(lanes):
                    triangle[k, j, lane] += columns[k, i, lane] * columns[j, i, lane]
        for lane in range(lanes):
            inverse[lane] = 1 / triangle[k, k, lane] if triangle[k, k, lane] > _DEPENDENT * samples else 0.0
        for j in range(k + 1, size + 1):
            for lane in range(lanes):
                triangle[k, j, lane] *= inverse[lane]
                if k == size - 1 and triangle[k, j, lane] < lowest_level:
                    triangle[k, j, lane] = lowest_level
            for i in range(samples):
                for lane in range(lanes):
                    columns[j, i, lane] -= triangle[k, j, lane] * columns[k, i, lane]
    coefficients = np.zeros((size, lanes))
    for k in range(size - 1, -1, -1):
        for lane in range(lanes):
            coefficients[k, lane] = triangle[k, size, lane]
        for j in range(k + 1, size):
            for lane in range(lanes):
                coefficients[k, lane] -= triangle[k, j, lane] * coefficients[j, lane]
    return coefficients


@inner
def _curves(basis: Floats, coefficients: Floats) -> Floats:
    size, samples, lanes = basis.shape
    curves = np.zeros((samples, lanes))
    for k in range(size):
        for i in range(samples):
            for lane in range(lanes):
                curves[i, lane] += coefficients[k, lane] * basis[k, i, lane]
    return curves


@inner
def _residuals(target: Target, curves: Floats) -> tuple[Floats, Floats]:
    """Residuals whose sum of squares falls as the likelihood rises, and each lane's noise variance.

    Under proportional noise that means dividing each by its own spread √(x² + f²), and multiplying all by the
    geometric mean of the spreads.
    """
    samples, lanes = curves.shape
    residuals, variance = np.zeros((samples, lanes)), np.zeros(lanes)
    for i in range(samples):
        value, limit = target.values[i], target.limits[i]
        for lane in range(lanes):
            difference = value - curves[i, lane]
            residuals[i, lane] = 0.0 if difference * limit < 0 else difference
    if target.floor == 0:
        return residuals, variance
    for lane in range(lanes):
        log_spread, product, measured = 0.0, 1.0, 0
        for i in range(samples):
            spread = math.sqrt(curves[i, lane] * curves[i, lane] + target.floor * target.floor)
            residuals[i, lane] /= spread
            variance[lane] += residuals[i, lane] * residuals[i, lane] / samples
            if target.limits[i] == 0:
                product, measured = product * spread, measured + 1
            if i % 32 == 31 or i == samples - 1:  # logarithms are slow, and longer products underflow
                log_spread, product = log_spread + math.log(product), 1.0
        mean_spread = math.exp(log_spread / measured) if measured else 1.0
        for i in range(samples):
            residuals[i, lane] *= mean_spread
    return residuals, variance


@leaf
def _reweigh(target: Target, curves: Floats, variance: Floats, response: Floats, weights: Floats) -> bool:
    """Set up the next pass: a Fisher scoring step. True if any limit has changed sides."""
    switched = False
    for i in range(curves.shape[0]):
        value, limit = target.values[i], target.limits[i]
        for lane in range(curves.shape[1]):
            x, weight = curves[i, lane], 1.0
            if target.floor > 0:
                precision = 1 / (x * x + target.floor * target.floor)
                information = 1 + 2 * variance[lane] * x * x * precision
                score = value - x + x * ((value - x) * (value - x) * precision - variance[lane])
                response[i, lane] = x + score / information if limit == 0 else value
                weight = math.sqrt(precision * information)
            satisfied = (value - x) * limit < 0
            switched |= satisfied != (weights[i, lane] == 0)
            weights[i, lane] = 0.0 if satisfied else weight
    return switched


@inner
def _first_pass(target: Target, lanes: int) -> tuple[Floats, Floats]:
    samples = target.values.size
    response, weights = np.empty((samples, lanes)), np.empty((samples, lanes))
    for i in range(samples):
        for lane in range(lanes):
            response[i, lane], weights[i, lane] = target.values[i], target.first_weights[i]
    return response, weights


@kernel
def orthogonalise(roots: Floats, pairs: Integers, target: Target) -> tuple[Floats, Floats]:
    """Each lane's level, and its orthogonal columns and then its residual: in one pass, with no bound."""
    order, lanes = roots.shape
    columns = np.empty((order + 2, target.values.size, lanes))
    _fill_basis(columns, roots, pairs, target.steps, target.first_weights)
    for i in range(target.values.size):
        for lane in range(lanes):
            columns[order + 1, i, lane] = target.values[i] * target.first_weights[i]
    return _least_squares(columns, -np.inf)[-1], columns


@kernel
def project(roots: Floats, pairs: Integers, target: Target) -> tuple[Floats, Floats, Floats]:
    """For each lane's roots, the best curve's residuals, its (x − level, x′, …, level) and its values."""
    order, lanes = roots.shape
    samples = target.values.size
    basis, columns = np.empty((order + 1, samples, lanes)), np.empty((order + 2, samples, lanes))
    _fill_basis(basis, roots, pairs, target.steps, np.ones(samples))
    response, weights = _first_pass(target, lanes)
    passes = 0
    while True:
        _weigh(columns, basis, response, weights)
        coefficients = _least_squares(columns, target.lowest_level)
        curves = _curves(basis, coefficients)
        residuals, variance = _residuals(target, curves)
        passes += 1
        switched = _reweigh(target, curves, variance, response, weights)
        unsettled = switched or (target.floor > 0 and passes < _PROPORTIONAL_PASSES)
        if not unsettled or passes == _MOST_PASSES:
            return residuals, coefficients, curves
