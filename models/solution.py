"""The exact solution of a linear model, at any days."""

import numpy as np

from .kernels.transitions import plan_steps, step_changes
from .series import Floats

_LANES = 1024


def solve(theta: Floats, initial: Floats, elapsed: Floats, unit: float) -> Floats:
    """x, x′, … at each `elapsed` time, (len(elapsed), order). No |root| × `unit` may exceed 3."""
    order = initial.size
    per_unit = unit ** np.arange(order)
    drift = np.eye(order, k=1)
    drift[-1] = -theta[1:] * unit**order / per_unit
    rest = np.zeros(order)
    rest[0] = theta[0] / theta[1]
    departure = (initial - rest) * per_unit

    # Each lane covers the same step at its own pace, so one plan serves all the times, earlier ones too.
    reach = max(float(np.abs(elapsed).max(initial=0.0)) / unit, 1.0)
    steps = plan_steps(np.array([0.0, reach]))
    pace = elapsed / (unit * reach)
    moved = np.empty((elapsed.size, order))
    for first in range(0, elapsed.size, _LANES):
        lanes = slice(first, first + _LANES)
        changes = step_changes(drift[:, :, None] * pace[lanes], steps)[steps.before[1]]
        moved[lanes] = (departure @ changes).T
    states: Floats = initial + moved / per_unit
    return states
