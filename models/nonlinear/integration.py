"""Solves u″ + c(u) u′ + k(u) u = 0, for quadratic c and k, by the classical Runge-Kutta method.

The kernel calls nothing outside this file, so Numba renews its cache whenever it changes.
"""

import math

import numpy as np

from ..kernels.compiled import inner, kernel
from ..series import Floats

_LONGEST_STEP = 0.125  # in gaps; no rate in the search region is much above 4 a gap
_ESCAPED = 20.0  # ranges from the level: such a curve fits nothing, and would soon overflow
_AT_REST = 1e-12


@inner
def _acceleration(model: Floats, u: float, v: float) -> float:
    damping = model[2] + u * (model[3] + u * model[4])
    stiffness = model[5] + u * (model[6] + u * model[7])
    return float(-damping * v - stiffness * u)


@kernel
def integrate(models: Floats, times: Floats) -> Floats:
    """u at ascending `times` from 0, for each row of u(0), u′(0), c's three coefficients and k's three."""
    curves = np.empty((len(models), times.size))
    for row in range(len(models)):
        model = models[row]
        u, v, now = model[0], model[1], 0.0
        for index in range(times.size):
            steps = math.ceil((times[index] - now) / _LONGEST_STEP)
            h = (times[index] - now) / max(steps, 1)
            for _ in range(steps):
                if not (abs(u) < _ESCAPED and abs(u) + abs(v) > _AT_REST):
                    break
                a1 = _acceleration(model, u, v)
                v2 = v + h / 2 * a1
                a2 = _acceleration(model, u + h / 2 * v, v2)
                v3 = v + h / 2 * a2
                a3 = _acceleration(model, u + h / 2 * v2, v3)
                v4 = v + h * a3
                a4 = _acceleration(model, u + h * v3, v4)
                u, v = u + h / 6 * (v + 2 * v2 + 2 * v3 + v4), v + h / 6 * (a1 + 2 * a2 + 2 * a3 + a4)
            now = times[index]
            curves[row, index] = u if abs(u) < _ESCAPED else _ESCAPED
    return curves


def warm_up() -> None:
    """Load the kernel, compiling it if it has never run on this machine."""
    integrate(np.ones((1, 8)), np.arange(2.0))
