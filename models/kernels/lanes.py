"""Arithmetic on small matrices, shaped (rows, columns, lanes)."""

from ..series import Floats
from .compiled import inner


@inner
def add_product(out: Floats, left: Floats, right: Floats) -> None:
    """out += left · right"""
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            for k in range(right.shape[0]):
                for lane in range(out.shape[2]):
                    out[i, j, lane] += left[i, k, lane] * right[k, j, lane]


@inner
def add_scaled(out: Floats, factor: float, matrix: Floats) -> None:
    """out += factor × matrix"""
    target, source = out.reshape(out.size), matrix.reshape(out.size)
    for i in range(out.size):
        target[i] += factor * source[i]


@inner
def assign(out: Floats, matrix: Floats) -> None:
    """out = matrix. Numba's own slice assignment is several times slower, to compile and to run."""
    target, source = out.reshape(out.size), matrix.reshape(out.size)
    for i in range(out.size):
        target[i] = source[i]


@inner
def transpose(out: Floats, matrix: Floats) -> None:
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            for lane in range(out.shape[2]):
                out[i, j, lane] = matrix[j, i, lane]


@inner
def advance(state: Floats, change: Floats, scratch: Floats) -> None:
    """state = Φ · state, where Φ = I + change"""
    assign(scratch, state)
    add_product(state, change, scratch)


@inner
def advance_covariance(covariance: Floats, change: Floats, scratch: Floats) -> None:
    """covariance = Φ · covariance · Φᵀ, where Φ = I + change"""
    assign(scratch, covariance)
    add_product(scratch, change, covariance)
    transpose(covariance, scratch)
    advance(covariance, change, scratch)
