"""The procedure's next steps after M3: two nonlinear second-order models, then order 4."""

from .fitting import NonlinearFit, fit_nonlinear
from .integration import warm_up
from .procedure import CLEAR_LEAD, FEWEST_DAYS, NextSteps, next_steps

__all__ = [
    "CLEAR_LEAD",
    "FEWEST_DAYS",
    "NextSteps",
    "NonlinearFit",
    "fit_nonlinear",
    "next_steps",
    "warm_up",
]
