"""One model's posterior: equally weighted draws of its coordinates, its evidence and its free energy."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..search import NOISE_FLOOR, Optima
from ..series import MEASURED, Floats
from .importance import ImportanceSample, Mixture
from .likelihood import Likelihood, Paths
from .priors import Prior
from .weights import effective_size, log_mean_exp, normalised, resample

DRAWS = 512
_SEEDED_OPTIMA = 5
_PILOT_DRAWS = 32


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
        corrections = paths.log_corrections.sum(axis=0)
        error = math.sqrt(
            1 / sample.size
            - 1 / sample.weights.size
            + max(1 / effective_size(normalised(corrections)) - 1 / DRAWS, 0)
        )
        # Values have a density, which changes with their units. Limits have a probability, which does not.
        samples = likelihood.prior.samples
        to_own_units = -np.count_nonzero(samples.limits == MEASURED) * math.log(samples.scale)
        gaussian = sample.log_evidence + to_own_units
        bound = _lower_bound(sample.log_weights[chosen] - sample.log_evidence, corrections)
        return cls(likelihood, z, gaussian + log_mean_exp(corrections), error, gaussian + bound), paths


def explore(likelihood: Likelihood, optima: Optima) -> tuple[Likelihood, ImportanceSample]:
    """A first round of draws, around the best fits and over the whole prior."""
    first = _first_mixture(likelihood.prior, optima)
    sample = ImportanceSample(likelihood, first)
    if likelihood.prior.system_noise and likelihood.prior.noise == "proportional":
        # The best fit is no pilot for a path that may wander far from it.
        paths = likelihood.paths(sample.z[:, resample(sample.weights, _PILOT_DRAWS)])
        likelihood = likelihood.with_pilot(paths.at_samples.mean(axis=1))
        sample = ImportanceSample(likelihood, first)
    return likelihood, sample


def _first_mixture(prior: Prior, optima: Optima) -> Mixture:
    order, count = prior.order, len(prior.samples)
    variance = max(optima.squares[0] / max(count - 2 * order - 1, 1), 1e-8)
    plausible = np.flatnonzero(optima.squares < optima.squares[0] + 12 * variance)[:_SEEDED_OPTIMA]
    roots, normal, pairs = optima.roots[plausible], optima.normal[plausible], optima.pairs[plausible]
    for row in range(len(roots)):
        rank = np.arange(order) if pairs[row] else np.argsort(roots[row])
        signs = np.where((rank == 1) & (pairs[row] > 0) & (roots[row] < 0), -1, 1)
        roots[row], normal[row] = (
            signs * roots[row, rank],
            np.outer(signs, signs) * normal[row][np.ix_(rank, rank)],
        )
    z = prior.locate(roots.T, pairs)
    # Laplace's approximation at each optimum, carried into the prior's coordinates.
    outward = np.where(z < 0, -1e-6, 1e-6)
    slopes = np.stack(
        [
            (prior.roots(z + outward * unit[:, None])[0] - prior.roots(z)[0]) / outward[k]
            for k, unit in enumerate(np.eye(order))
        ],
        axis=-1,
    ).swapaxes(0, 1)
    covariances = np.linalg.inv(slopes.swapaxes(1, 2) @ normal @ slopes / (2 * variance) + np.eye(order))

    sigma = math.sqrt(variance)
    if prior.noise == "proportional":
        sigma /= math.exp(np.log(np.hypot(prior.samples.values / prior.samples.scale, NOISE_FLOOR)).mean())
    median, width = prior.sigma
    centres = np.zeros((len(roots) + 1, prior.dimension))
    scales = np.tile(np.eye(prior.dimension), (len(centres), 1, 1))
    centres[1:, :order], scales[1:, :order, :order] = z.T, (covariances + covariances.swapaxes(1, 2)) / 2
    centres[:, order] = math.log(sigma / median) / width
    scales[:, order, order] = (1 / count + 0.05 * prior.system_noise) / width**2
    scales[0, order, order] += 0.1 / width**2
    return Mixture(np.append(len(roots), np.ones(len(roots))), centres, scales)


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
