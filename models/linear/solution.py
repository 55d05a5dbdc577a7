"""The exact solution of a linear model. No |root| × `unit`, the time step of the work, may exceed 3."""

import numpy as np

from ..kernels.halving import DOUBLING_STEPS, time_to_halve
from ..kernels.transitions import plan_steps, step_rows
from ..series import Floats

_LANES = 1024


def solve(theta: Floats, initial: Floats, elapsed: Floats, unit: float) -> Floats:
    """x, x′, … at each `elapsed` time: (len(elapsed), order)."""
    drift, departure = _in_units(theta, initial, unit)
    # Each lane covers the same step at its own pace, so one plan serves all the times, earlier ones too.
    reach = max(float(np.abs(elapsed).max(initial=0.0)) / unit, 1.0)
    steps = plan_steps(np.array([0.0, reach]))
    pace = elapsed / (unit * reach)
    moved = np.empty((elapsed.size, initial.size))
    derivatives = np.array([np.linalg.matrix_power(drift, k) @ departure for k in range(initial.size)])
    for first in range(0, elapsed.size, _LANES):
        lanes = slice(first, first + _LANES)
        # Slowing a lane by its pace scales A's last row, and the row that comes back, by powers of it.
        powers = np.vander(pace[lanes], initial.size + 1, increasing=True).T
        rows = step_rows(np.multiply(drift[-1, :, None], powers[:0:-1], order="C"), steps)[steps.before[1]]
        moved[lanes] = (rows * powers[:-1]).T @ derivatives
    states: Floats = initial + moved / unit ** np.arange(initial.size)
    return states


def halving_time(theta: Floats, initial: Floats, unit: float) -> float:
    drift, departure = _in_units(theta, initial, unit)
    return unit * time_to_halve(drift[:, :, None], departure[:, None, None], DOUBLING_STEPS)


def _in_units(theta: Floats, initial: Floats, unit: float) -> tuple[Floats, Floats]:
    """The drift matrix, and the first state's departure from rest."""
    order = initial.size
    per_unit = unit ** np.arange(order, dtype=float)
    drift, departure = np.eye(order, k=1), initial * per_unit
    drift[-1] = -theta[1:] * unit**order / per_unit
    departure[0] -= theta[0] / theta[1]
    return drift, departure
