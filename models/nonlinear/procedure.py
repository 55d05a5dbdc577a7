"""Whether NM1, NM2 or M4 describes a series better than M1 to M3, once extra parameters are paid for."""

import math
from dataclasses import dataclass

import numpy as np

from ..analysis import Analysis
from ..catalogue import Model
from ..linear.best_fit import BestFits, Fit
from ..series import Noise
from .fitting import LONGEST_SPAN, NonlinearFit, fit_nonlinear, weighted_residuals

CLEAR_LEAD = 2 * math.log(10)  # in AICc: Akaike weights of 10 to 1
_SPARE_DAYS = 2  # AICc counts the noise too, and needs a sample to spare
FEWEST_DAYS = Model.NM1.days_needed + _SPARE_DAYS
_EXACT = 1e-4  # of the largest value: smaller residuals tell no model from another


@dataclass(frozen=True, eq=False)
class NextSteps:
    fits: dict[Model, Fit | NonlinearFit]  # those of NEXT_MODELS that the series can carry
    aicc: dict[Model, float]  # of M1 to M3 too, less the lowest

    @property
    def preferred(self) -> Model | None:
        """The earliest model of the procedure that none beats clearly. NM1 and NM2 are one step."""
        close = [name for name, value in self.aicc.items() if value <= CLEAR_LEAD]
        if close[:2] == [Model.NM1, Model.NM2]:
            return min(close[:2], key=self.aicc.__getitem__)
        return close[0] if close else None


def next_steps(analysis: Analysis) -> NextSteps:
    """On the analysis's own window and noise."""
    samples, noise = analysis.samples, analysis.noise
    if samples.distinct_days < FEWEST_DAYS or not analysis.fits:
        return NextSteps({}, {})
    fits: dict[Model, Fit | NonlinearFit] = {}
    if analysis.fits[Model.M3].region.span <= LONGEST_SPAN:
        fits |= {model: fit_nonlinear(samples, model, noise) for model in (Model.NM1, Model.NM2)}
    if samples.distinct_days >= Model.M4.days_needed + _SPARE_DAYS:
        fits[Model.M4] = BestFits.of(samples, noise, Model.M4.order).fits[-1]
    scores = {name: _aicc(fit, noise) for name, fit in (analysis.fits | fits).items()}
    return NextSteps(fits, {name: score - min(scores.values()) for name, score in scores.items()})


def _aicc(fit: Fit | NonlinearFit, noise: Noise) -> float:
    """Akaike's criterion with its correction for few samples, but for a constant."""
    count = len(fit.samples)
    parameters = 1 + fit.name.free_numbers
    variance = float(np.mean(weighted_residuals(fit.samples, fit.fitted, noise) ** 2)) + _EXACT**2
    return count * math.log(variance) + 2 * parameters * count / (count - parameters - 1)
