"""What root coordinates stand for.

They are shaped (order, lanes): ln(decay rate) and frequency for each of a lane's complex `pairs`, then
ln(decay rate) for each real root. A frequency's sign is free.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..series import Floats, Integers
from .compiled import kernel, leaf


@leaf
def is_frequency(position: int, pairs: int) -> bool:
    return position % 2 == 1 and position < 2 * pairs


@kernel
def complex_roots(coordinates: Floats, pairs: Integers) -> NDArray[np.complex128]:
    order, lanes = coordinates.shape
    roots = np.empty((order, lanes), np.complex128)
    for k in range(order):
        for lane in range(lanes):
            if is_frequency(k, pairs[lane]):
                root = complex(roots[k - 1, lane].real, abs(coordinates[k, lane]))
                roots[k - 1, lane], roots[k, lane] = root, root.conjugate()
            else:
                roots[k, lane] = -math.exp(coordinates[k, lane])
    return roots


@kernel
def drift_matrices(roots: Floats, pairs: Integers) -> Floats:
    """The companion matrix A of each lane."""
    order, lanes = roots.shape
    drift = np.zeros((order, order, lanes))
    polynomial = np.zeros(order + 1)  # highest power first
    for lane in range(lanes):
        polynomial[0] = 1.0
        for k in range(order):
            polynomial[k + 1] = 0.0
        degree = 0
        while degree < order:
            linear, constant = math.exp(roots[degree, lane]), 0.0
            if degree < 2 * pairs[lane]:
                degree += 1
                linear, constant = 2 * linear, linear * linear + roots[degree, lane] * roots[degree, lane]
            degree += 1
            for k in range(degree, 1, -1):
                polynomial[k] += linear * polynomial[k - 1] + constant * polynomial[k - 2]
            polynomial[1] += linear
        for k in range(order):
            drift[order - 1, k, lane] = -polynomial[order - k]
        for k in range(order - 1):
            drift[k, k + 1, lane] = 1.0
    return drift
