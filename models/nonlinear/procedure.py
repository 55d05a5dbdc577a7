"""Whether NM1, NM2 or M4 describes a series better than M1 to M3, once extra parameters are paid for."""

import math
from dataclasses import dataclass

import numpy as np

from ..analysis import Analysis
from ..linear.best_fit import BestFits, Fit
from ..series import Noise
from .fitting import FREE_NUMBERS, LONGEST_SPAN, NonlinearFit, fit_nonlinear, weighted_residuals

NEXT_MODELS = ("NM1", "NM2", "M4")  # in the order in which the procedure tries them
CLEAR_LEAD = 2 * math.log(10)  # in AICc: Akaike weights of 10 to 1
FEWEST_DAYS = FREE_NUMBERS + 3  # AICc counts the noise too, and needs two samples to spare
_EXACT = 1e-4  # of the largest value: smaller residuals tell no model from another


@dataclass(frozen=True, eq=False)
class NextSteps:
    fits: dict[str, Fit | NonlinearFit]  # those of NEXT_MODELS that the series can carry
    aicc: dict[str, float]  # of M1 to M3 too, less the lowest

    @property
    def preferred(self) -> str | None:
        """The earliest model of the procedure that none beats clearly. NM1 and NM2 are one step."""
        close = [name for name, value in self.aicc.items() if value <= CLEAR_LEAD]
        if close[:2] == ["NM1", "NM2"]:
            return min(close[:2], key=self.aicc.__getitem__)
        return close[0] if close else None


def next_steps(analysis: Analysis) -> NextSteps:
    """On the analysis's own window and noise."""
    samples, noise = analysis.samples, analysis.noise
    if samples.distinct_days < FEWEST_DAYS or not np.ptp(samples.values):
        return NextSteps({}, {})
    fits: dict[str, Fit | NonlinearFit] = {}
    if analysis.fits["M3"].region.span <= LONGEST_SPAN:
        fits |= {"NM1": fit_nonlinear(samples, "NM1", noise), "NM2": fit_nonlinear(samples, "NM2", noise)}
    if samples.distinct_days >= FEWEST_DAYS + 2:  # M4 has two more free numbers
        fits["M4"] = BestFits.of(samples, noise, 4).fits[-1]
    scores = {name: _aicc(fit, noise) for name, fit in (analysis.fits | fits).items()}
    return NextSteps(fits, {name: score - min(scores.values()) for name, score in scores.items()})


def _aicc(fit: Fit | NonlinearFit, noise: Noise) -> float:
    """Akaike's criterion with its correction for few samples, but for a constant."""
    count = len(fit.samples)
    parameters = 1 + (2 * fit.order + 1 if isinstance(fit, Fit) else FREE_NUMBERS)
    variance = float(np.mean(weighted_residuals(fit.samples, fit.fitted, noise) ** 2)) + _EXACT**2
    return count * math.log(variance) + 2 * parameters * count / (count - parameters - 1)
