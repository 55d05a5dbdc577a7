"""Arithmetic on small matrices, shaped (rows, columns, lanes)."""

import math

import numpy as np

from ..series import Floats
from .compiled import inner, leaf


@leaf
def add_product(out: Floats, left: Floats, right: Floats) -> None:
    """out += left · right"""
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            for k in range(right.shape[0]):
                for lane in range(out.shape[2]):
                    out[i, j, lane] += left[i, k, lane] * right[k, j, lane]


@leaf
def add_scaled(out: Floats, factor: float, matrix: Floats) -> None:
    """out += factor × matrix"""
    target, source = out.flat, matrix.flat
    for i in range(out.size):
        target[i] += factor * source[i]


@leaf
def assign(out: Floats, matrix: Floats) -> None:
    """out = matrix. Numba's own slice assignment is several times slower, to compile and to run."""
    target, source = out.flat, matrix.flat
    for i in range(out.size):
        target[i] = source[i]


@leaf
def transpose(out: Floats, matrix: Floats) -> None:
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            for lane in range(out.shape[2]):
                out[i, j, lane] = matrix[j, i, lane]


@leaf
def advance(state: Floats, change: Floats, scratch: Floats) -> None:
    """state = Φ · state, where Φ = I + change"""
    assign(scratch, state)
    add_product(state, change, scratch)


@leaf
def advance_covariance(covariance: Floats, change: Floats, scratch: Floats) -> None:
    """covariance = Φ · covariance · Φᵀ, where Φ = I + change"""
    assign(scratch, covariance)
    add_product(scratch, change, covariance)
    transpose(covariance, scratch)
    advance(covariance, change, scratch)


@inner
def square_roots(covariances: Floats) -> Floats:
    """Cholesky factors of a stack of covariances, with a zero column wherever no spread is left."""
    steps, order, _, lanes = covariances.shape
    factors = np.zeros((steps, order, order, lanes))
    for step in range(steps):
        for j in range(order):
            for i in range(j, order):
                for lane in range(lanes):
                    rest = covariances[step, i, j, lane]
                    for k in range(j):
                        rest -= factors[step, i, k, lane] * factors[step, j, k, lane]
                    if i == j:
                        factors[step, i, j, lane] = math.sqrt(rest) if rest > 0 else 0.0
                    elif factors[step, j, j, lane] > 0:
                        factors[step, i, j, lane] = rest / factors[step, j, j, lane]
    return factors


@inner
def square(factor: Floats) -> Floats:
    """factor · factorᵀ"""
    order, _, lanes = factor.shape
    covariance, transposed = np.zeros((order, order, lanes)), np.zeros((order, order, lanes))
    transpose(transposed, factor)
    add_product(covariance, factor, transposed)
    return covariance
