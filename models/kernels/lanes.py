"""Arithmetic on small matrices, shaped (rows, columns, lanes)."""

from ..series import Floats
from .compiled import leaf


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
