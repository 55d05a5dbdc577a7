"""One model's posterior: equally weighted draws of its coordinates, its evidence and its free energy."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..series import MEASURED, Floats
from .importance import ImportanceSample
from .likelihood import Likelihood, Paths
from .weights import effective_size, log_mean_exp, normalised, resample

DRAWS = 512


@dataclass(frozen=True, eq=False)
class Posterior:
    likelihood: Likelihood
    z: Floats  # (dimension, DRAWS), under the Gaussian likelihood; paths' corrections make them exact
    log_evidence: float  # of the values in their own units
    log_evidence_error: float
    free_energy: float

    @classmethod
    def of(cls, likelihood: Likelihood, sample: ImportanceSample) -> tuple[Self, Paths]:
        chosen = resample(sample.weights, DRAWS)
        z = sample.z[:, chosen]
        paths = likelihood.paths(z, leave_out=True)
        corrections = paths.log_weights
        gaussian, error = sample.log_evidence()
        error = math.sqrt(error**2 + max(1 / effective_size(normalised(corrections)) - 1 / DRAWS, 0))
        # Values have a density, which changes with their units. Limits have a probability, which does not.
        samples = likelihood.prior.samples
        to_own_units = -np.count_nonzero(samples.limits == MEASURED) * math.log(samples.scale)
        gaussian += to_own_units
        bound = _lower_bound(sample.log_weights[chosen] - log_mean_exp(sample.log_weights), corrections)
        return cls(likelihood, z, gaussian + log_mean_exp(corrections), error, gaussian + bound), paths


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
