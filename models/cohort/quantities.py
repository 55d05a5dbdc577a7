"""The quantities on which groups are compared. None stands for one that the series does not determine.

θ, the dissipation rate and the frequency mean something else at each order, so they are kept for every order.
The settling level, the time to halve and the noise do not, so they come from the series' own best model.
"""

import math

import numpy as np

from ..analysis import ORDERS, Analysis
from ..bayes.assessment import Assessment
from ..bayes.estimates import Estimate
from ..bayes.selection import recommend
from ..linear.best_fit import Fit
from ..series import BELOW, Series
from ..verdicts import Verdict

Quantities = dict[str, float | None]

_ON_THE_EDGE = {Verdict.RATE_TOO_SLOW, Verdict.RATE_TOO_FAST, Verdict.PERIOD_TOO_SHORT}


def quantity_names(order: int) -> list[str]:
    theta = [f"theta{index}" for index in range(order + 1)]
    wave = ["frequency"] if order > 1 else []
    return [*theta, "dissipation_rate", *wave, "settling_level", "time_to_halve", "noise"]


def from_posteriors(analysis: Analysis, recommended: str) -> dict[int, Quantities]:
    """Posterior medians. At each order, system noise is allowed for if the series clearly has it."""
    own = analysis.assessments[recommended]
    level = _typical_level(analysis.samples) if analysis.noise == "constant" else 1.0
    shared = {
        "settling_level": _determined(own.settling),
        "time_to_halve": _determined(own.time_to_halve),
        "noise": 100 * own.noise_size.median / level,
    }
    dynamics = {}
    for fit in analysis.fits.values():
        rivals = {name: analysis.assessments[name].log_evidence for name in (fit.name, f"{fit.name}S")}
        dynamics[fit.order] = _posterior_dynamics(analysis.assessments[recommend(rivals).model])
    return {order: dynamics.get(order, {}) | shared for order in ORDERS}


def _posterior_dynamics(assessment: Assessment) -> Quantities:
    estimates = {f"theta{index}": each for index, each in enumerate(assessment.theta_estimates)}
    estimates |= {"dissipation_rate": assessment.dissipation_rate, "frequency": assessment.frequency}
    return {name: _determined(estimate) for name, estimate in estimates.items()}


def _determined(estimate: Estimate) -> float | None:
    return None if estimate.doubt else estimate.median


def from_best_fits(analysis: Analysis) -> dict[int, Quantities]:
    """Without a posterior, only a fit's verdicts tell what it leaves open."""
    fits = list(analysis.fits.values())
    if not fits or not np.ptp(analysis.samples.values):
        return {}
    shared = _best_fit_course(min(fits, key=_information_criterion))
    dynamics = {fit.order: _best_fit_dynamics(fit) for fit in fits}
    return {order: dynamics.get(order, {}) | shared for order in ORDERS}


def _information_criterion(fit: Fit) -> float:
    """Schwarz's: the cheapest stand-in for the evidence."""
    count = len(fit.samples)
    return count * math.log(fit.nrmse**2 + 1e-12) + 2 * fit.order * math.log(count)


def _best_fit_course(fit: Fit) -> Quantities:
    samples = fit.samples
    settled = Verdict.NOT_YET_SETTLED not in fit.verdicts
    readable = samples.limits[-1] != BELOW or fit.settling_level >= samples.values[-1]
    deviation = math.sqrt(fit.rss / (len(samples) - 2 * fit.order - 1))
    return {
        "settling_level": fit.settling_level if settled and readable else None,
        "time_to_halve": fit.time_to_halve if settled else None,
        "noise": 100 * deviation / _typical_level(samples),
    }


def _best_fit_dynamics(fit: Fit) -> Quantities:
    if _ON_THE_EDGE.intersection(fit.verdicts):
        return {}
    waves = fit.frequency > 0 and Verdict.WAVE_UNDERSAMPLED not in fit.verdicts
    theta: Quantities = {f"theta{index}": value for index, value in enumerate(fit.theta.tolist())}
    return theta | {"dissipation_rate": fit.dissipation_rate, "frequency": fit.frequency if waves else None}


def _typical_level(samples: Series) -> float:
    """Constant noise over this is comparable with proportional noise."""
    return samples.scale * float(np.sqrt(np.mean((samples.values / samples.scale) ** 2))) or 1.0
