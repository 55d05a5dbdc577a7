"""When a solution is first halfway to rest."""

import numpy as np

from ..series import Floats
from .compiled import kernel
from .lanes import advance, assign
from .transitions import Steps, plan_steps, step_changes

DOUBLING_STEPS = plan_steps(np.cumsum(np.append(0.0, 2.0 ** np.arange(-24, 28))))
_FIRST_RUNG = 20  # a step of 1/32
_STEPS_PER_DOUBLING = 32


@kernel
def time_to_halve(drift: Floats, state: Floats, steps: Steps) -> float:
    """Walk with steps that grow with the time until x − level is under half its start, then bisect."""
    changes, start = step_changes(drift, steps), state[0, 0, 0]
    trial, scratch = np.zeros(state.shape), np.zeros(state.shape)
    time, rung, passed = 0.0, _FIRST_RUNG, False
    while 0 < rung < steps.before.size:
        step = steps.before[rung]
        assign(trial, state)
        advance(trial, changes[step], scratch)
        if trial[0, 0, 0] / start > 0.5:
            assign(state, trial)
            time += steps.lengths[step]
            rung += not passed and time > _STEPS_PER_DOUBLING * steps.lengths[step]
        else:
            rung, passed = rung - 1, True
    return time
