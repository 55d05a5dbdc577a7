"""Solves u″ + c(u) u′ + k(u) u = 0, for quadratic c and k, by the classical Runge-Kutta method.

The kernel calls nothing outside this file, so Numba renews its cache whenever it changes.
"""

import math

import numpy as np

from ..kernels.compiled import inner, kernel
from ..series import Floats

_LONGEST_STEP = 0.125  # in gaps
_SHORTEST_STEP = 0.005
_STEP_TIMES_RATE = 0.25
_ESCAPED = 20.0  # ranges from the level: such a curve fits nothing, and would soon overflow
_AT_REST = 1e-12


@inner
def _acceleration(model: Floats, u: float, v: float) -> float:
    damping = model[2] + u * (model[3] + u * model[4])
    stiffness = model[5] + u * (model[6] + u * model[7])
    return float(-damping * v - stiffness * u)


@inner
def _step_length(model: Floats, u: float, v: float) -> float:
    """Shorter where the equation is stiff, or the method would follow its own errors and not the equation."""
    damping = model[2] + u * (model[3] + u * model[4])
    stiffness = model[5] + u * (2 * model[6] + 3 * u * model[7]) + v * (model[3] + 2 * u * model[4])
    fastest_rate = abs(damping) + math.sqrt(abs(stiffness))
    return float(max(min(_LONGEST_STEP, _STEP_TIMES_RATE / fastest_rate), _SHORTEST_STEP))


@inner
def _step(model: Floats, u: float, v: float, h: float) -> tuple[float, float]:
    a1 = _acceleration(model, u, v)
    v2 = v + h / 2 * a1
    a2 = _acceleration(model, u + h / 2 * v, v2)
    v3 = v + h / 2 * a2
    a3 = _acceleration(model, u + h / 2 * v2, v3)
    v4 = v + h * a3
    a4 = _acceleration(model, u + h * v3, v4)
    return u + h / 6 * (v + 2 * v2 + 2 * v3 + v4), v + h / 6 * (a1 + 2 * a2 + 2 * a3 + a4)


@kernel
def integrate(models: Floats, times: Floats) -> Floats:
    """u at ascending `times` from 0, for each row of u(0), u′(0), c's three coefficients and k's three.

    The steps do not depend on `times`, so the curve that is drawn is the curve that was fitted.
    """
    curves = np.empty((len(models), times.size))
    for row in range(len(models)):
        model = models[row]
        u, v, now = model[0], model[1], 0.0
        for index in range(times.size):
            value = u
            while abs(u) < _ESCAPED and abs(u) + abs(v) > _AT_REST:
                h = _step_length(model, u, v)
                if now + h > times[index]:
                    value = _step(model, u, v, times[index] - now)[0]
                    break
                u, v = _step(model, u, v, h)
                now, value = now + h, u
                if h == _SHORTEST_STEP:  # far outside the search region, and too stiff to follow
                    u = value = _ESCAPED
            curves[row, index] = value if abs(value) < _ESCAPED else _ESCAPED
    return curves


def warm_up() -> None:
    """Load the kernel, compiling it if it has never run on this machine."""
    integrate(np.ones((1, 8)), np.arange(2.0))
