"""What may be said of a series: each quantity with its doubt. Front ends word these, and decide nothing.

A model's own doubts come from its posterior or, without one, from its best fit's verdicts. The series' doubts
come from the samples, hold for every model, and are the ones given when both apply.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from .bayes.assessment import Assessment
from .bayes.estimates import Estimate
from .linear.best_fit import Fit
from .series import ABOVE, BELOW, Series
from .verdicts import Doubt, Verdict

_ON_THE_EDGE = {Verdict.RATE_TOO_SLOW, Verdict.RATE_TOO_FAST, Verdict.PERIOD_TOO_SHORT}


@dataclass(frozen=True)
class Findings:
    """The two numbers that every page quotes. Both are NaN, and doubted, if nothing was fitted."""

    settling_level: Estimate
    time_to_halve: Estimate


@dataclass(frozen=True)
class BestFitEstimates:
    """An assessment's estimates as far as a best fit gives them: with doubts, but no intervals."""

    settling: Estimate
    time_to_halve: Estimate
    theta_estimates: tuple[Estimate, ...]
    dissipation_rate: Estimate
    frequency: Estimate
    noise_size: Estimate


@dataclass(frozen=True)
class SeriesDoubts:
    level: Doubt | None
    halving: Doubt | None
    rates: Doubt | None

    @classmethod
    def of(cls, samples: Series, verdicts: Collection[Verdict]) -> Self:
        if Verdict.RISING in verdicts:
            return cls(Doubt.RISING, Doubt.RISING, None)
        if Verdict.NO_INFORMATION in verdicts:
            return cls(Doubt.NO_INFORMATION, Doubt.NO_INFORMATION, Doubt.NO_INFORMATION)
        if Verdict.NO_FALL in verdicts:
            return cls(Doubt.NO_FALL, Doubt.NO_FALL, Doubt.NO_FALL)
        if Verdict.RISING_AGAIN in verdicts:
            return cls(Doubt.RISING_AGAIN, None, None)
        last_limit = samples.limits.item(-1) if len(samples) else 0
        return cls({BELOW: Doubt.BELOW_LIMIT, ABOVE: Doubt.ABOVE_LIMIT}.get(last_limit), None, None)

    def without_fit(self) -> Findings:
        level = self.halving or (self.level if self.level is Doubt.RISING_AGAIN else None)
        return Findings(
            Estimate.point(math.nan, level or Doubt.TOO_FEW_SAMPLES),
            Estimate.point(math.nan, self.halving or Doubt.TOO_FEW_SAMPLES),
        )

    def on_assessment(self, assessment: Assessment) -> Assessment:
        return replace(
            assessment,
            settling=assessment.settling.overruled(self.level),
            halving_doubt=self.halving,
            theta_estimates=tuple(each.overruled(self.rates) for each in assessment.theta_estimates),
            dissipation_rate=assessment.dissipation_rate.overruled(self.rates),
            frequency=assessment.frequency.overruled(self.rates),
            period=assessment.period.overruled(self.rates),
        )

    def on_best_fit(self, fit: Fit) -> BestFitEstimates:
        unsettled = Doubt.NOT_YET_SETTLED if Verdict.NOT_YET_SETTLED in fit.verdicts else None
        rates = self.rates or (Doubt.ON_THE_EDGE if _ON_THE_EDGE.intersection(fit.verdicts) else None)
        waves = fit.frequency > 0 and Verdict.WAVE_UNDERSAMPLED not in fit.verdicts
        halving = Estimate.point(fit.time_to_halve or math.nan, self.halving or unsettled)
        return BestFitEstimates(
            settling=Estimate.point(fit.settling_level, self.level or unsettled),
            time_to_halve=halving.doubted(Doubt.NO_CHANGE, fit.time_to_halve is None),
            theta_estimates=tuple(Estimate.point(each, rates) for each in fit.theta.tolist()),
            dissipation_rate=Estimate.point(fit.dissipation_rate, rates),
            frequency=Estimate.point(fit.frequency, rates).doubted(Doubt.NO_WAVE, not waves),
            noise_size=Estimate.point(fit.noise_size),
        )
