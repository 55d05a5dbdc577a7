"""One model's posterior: weighted draws, its evidence and its free energy."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..series import MEASURED, Floats
from .importance import ImportanceSample, fit_mixture
from .likelihood import Likelihood, Paths
from .pareto import Weights, pareto_smoothed
from .weights import effective_size, log_mean_exp, normalised, resample, tempered

DRAWS = 512
_MORE_DRAWS = 4096
_EFFECTIVE_DRAWS = 400
_LEAST_EFFECTIVE = 100  # fewer leave the ends of a 95% interval to two or three draws
_PILOT_DRAWS = 40


@dataclass(frozen=True)
class Diagnosis:
    """Of one set of importance weights."""

    pareto_k: float
    effective_size: float
    is_precise: bool

    @classmethod
    def of(cls, weights: Weights) -> Self:
        size = float(weights.effective_size)
        return cls(float(weights.pareto_k), size, bool(weights.reliable) and size >= _LEAST_EFFECTIVE)


@dataclass(frozen=True, eq=False)
class Posterior:
    likelihood: Likelihood
    z: Floats  # (dimension, draws), equally likely under the Gaussian likelihood
    paths: Paths  # one for each draw, kept on the last sample's day only
    weights: Floats  # of the paths: the correction to the exact likelihood
    correction: Diagnosis
    sampler: Diagnosis
    log_evidence: float  # of the values in their own units
    log_evidence_error: float
    free_energy: float

    @classmethod
    def of(cls, likelihood: Likelihood, sample: ImportanceSample) -> Self:
        """Finish the sampling. If the correction is not precise, take a better pilot, and then more draws."""
        posterior = cls._drawn(likelihood, sample, DRAWS)
        if not posterior.correction.is_precise and likelihood.prior.noise == "proportional":
            other = posterior._repiloted()
            redrawn = cls._drawn(*other, DRAWS)
            if redrawn.correction.effective_size > posterior.correction.effective_size:
                posterior, (likelihood, sample) = redrawn, other
        if not posterior.correction.is_precise:
            posterior = cls._drawn(likelihood, sample, _MORE_DRAWS)
        return posterior

    @property
    def pareto_k(self) -> float:
        return max(self.sampler.pareto_k, self.correction.pareto_k)

    @property
    def is_precise(self) -> bool:
        return self.sampler.is_precise and self.correction.is_precise

    def thinned(self, count: int) -> Floats:
        """So many equally weighted columns of z."""
        return self.z[:, resample(self.weights, count)]

    def _repiloted(self) -> tuple[Likelihood, ImportanceSample]:
        """Start again, with noise sized by the corrected paths."""
        paths = self.likelihood.paths(self.z, self.likelihood.prior.samples.days)
        pilot = np.sqrt(paths.at_days**2 @ tempered(paths.log_corrections, _PILOT_DRAWS))
        likelihood = self.likelihood.with_pilot(pilot)
        return likelihood, ImportanceSample(likelihood, fit_mixture(self.z, paths.log_corrections))

    @classmethod
    def _drawn(cls, likelihood: Likelihood, sample: ImportanceSample, count: int) -> Self:
        samples, weights = likelihood.prior.samples, sample.smoothed_weights(_EFFECTIVE_DRAWS, least_rounds=3)
        chosen = resample(weights.values, count)
        z = sample.z[:, chosen]
        paths = likelihood.paths(z, samples.days[-1:])
        corrections, correction = paths.log_corrections, pareto_smoothed(paths.log_corrections)
        gaussian, error = sample.log_evidence()
        # Values have a density, which changes with their units. Limits have a probability, which does not.
        gaussian -= np.count_nonzero(samples.limits == MEASURED) * math.log(samples.scale)
        correction_variance = max(1 / effective_size(normalised(corrections)) - 1 / count, 0)
        bound = _lower_bound(sample.log_weights[chosen] - log_mean_exp(sample.log_weights), corrections)
        return cls(
            likelihood=likelihood,
            z=z,
            paths=paths,
            weights=correction.values,
            correction=Diagnosis.of(correction),
            sampler=Diagnosis.of(weights),
            log_evidence=gaussian + log_mean_exp(corrections),
            log_evidence_error=math.sqrt(error**2 + correction_variance),
            free_energy=gaussian + bound,
        )


def _lower_bound(log_weights: Floats, log_corrections: Floats) -> float:
    """The free energy E_q[ln p − ln q], less the Gaussian log evidence, from draws of the Gaussian posterior.

    q is the fitted mixture times the smoother's Gaussian, cut off where its weight p/q is low. The cut that
    gives the highest bound is taken: it removes tails that the mixture has only for safety.
    """
    total = log_weights + log_corrections
    rank = np.argsort(-total)
    mass = np.exp(-log_weights[rank]) / total.size  # of q, around each draw
    kept = np.cumsum(mass)
    bounds = np.cumsum(mass * total[rank]) / kept + np.log(kept)
    return float(np.nanmax(bounds))
