"""The quantities on which groups are compared. None stands for one that the series does not determine.

θ, the dissipation rate and the frequency mean something else at each order, so they are kept for every order.
The settling level, the time to halve and the noise do not, so they come from the series' own best model.
"""

import numpy as np

from ..analysis import Analysis
from ..bayes.estimates import Estimate
from ..bayes.selection import recommend
from ..catalogue import ORDERS, Model
from ..series import Series

Quantities = dict[str, float | None]


def quantity_names(order: int) -> list[str]:
    theta = [f"theta{index}" for index in range(order + 1)]
    wave = ["frequency"] if order > 1 else []
    return [*theta, "dissipation_rate", *wave, "settling_level", "time_to_halve", "noise"]


def quantities_of(analysis: Analysis) -> dict[int, Quantities]:
    """By the order at which the cohort is compared: the findings that may be quoted."""
    if analysis.leading_model is None:
        return {}
    level = _typical_level(analysis.samples) if analysis.noise == "constant" else 1.0
    shared = {
        "settling_level": analysis.findings.settling_level.quoted,
        "time_to_halve": analysis.findings.time_to_halve.quoted,
        "noise": 100 * analysis.estimates(analysis.leading_model).noise_size.median / level,
    }
    dynamics = {model.order: _dynamics(analysis, model) for model in analysis.fits}
    return {order: dynamics.get(order, {}) | shared for order in ORDERS}


def _dynamics(analysis: Analysis, model: Model) -> Quantities:
    """System noise is allowed for if the series clearly has it."""
    rivals = {
        name: each.log_evidence for name, each in analysis.assessments.items() if name.order == model.order
    }
    own = analysis.estimates(recommend(rivals).model if rivals else model)
    estimates: dict[str, Estimate] = {f"theta{index}": each for index, each in enumerate(own.theta_estimates)}
    estimates |= {"dissipation_rate": own.dissipation_rate, "frequency": own.frequency}
    return {name: estimate.quoted for name, estimate in estimates.items()}


def _typical_level(samples: Series) -> float:
    """Constant noise over this is comparable with proportional noise."""
    return samples.scale * float(np.sqrt(np.mean((samples.values / samples.scale) ** 2))) or 1.0
