"""The first draws of each model: around the best fits' optima, and over the whole prior."""

import math
from collections.abc import Iterator

import numpy as np

from ..kernels.kalman import Track
from ..kernels.projection import Target, project
from ..linear.best_fit import BestFits
from ..linear.search import NOISE_FLOOR, Optima
from ..series import Floats
from .importance import ImportanceSample, Mixture, fit_mixture
from .likelihood import Likelihood
from .priors import LEAST_NOISE, Prior, PriorSettings
from .weights import resample

_SEEDED_OPTIMA = 5
_PLAUSIBLE = 12  # in noise variances: how much worse than the best an optimum may be
_PILOT_DRAWS = 32
_NUDGE = 1e-6


def explore(best: BestFits, settings: PriorSettings) -> Iterator[tuple[Likelihood, ImportanceSample]]:
    """Mn and then MnS, for each order."""
    samples, target = best.samples, best.target
    track = Track(target.steps, target.values, target.limits, np.zeros(len(samples)))
    for fit, optima in zip(best.fits, best.optima, strict=True):
        priors = [
            Prior(samples, fit.region, fit.order, noisy, best.noise, settings) for noisy in (False, True)
        ]
        freedom = max(len(samples) - fit.name.free_numbers, 1)
        variance = max(optima.squares[0] / freedom, (LEAST_NOISE * priors[0].spread) ** 2)
        seeds = _laplace_approximations(priors[0], target, optima, variance)
        for prior in priors:
            likelihood = Likelihood(prior, track)
            if best.noise == "proportional":
                likelihood = likelihood.with_pilot(optima.curve)
            sample = ImportanceSample(likelihood, _first_mixture(prior, *seeds, math.sqrt(variance)))
            if best.noise == "proportional" and prior.system_noise:
                # The best fit is no pilot for a path that may wander far from it.
                z = sample.z[:, resample(sample.weights, _PILOT_DRAWS)]
                likelihood = likelihood.with_pilot(likelihood.paths(z, samples.days).at_days.mean(axis=1))
                sample = ImportanceSample(likelihood, fit_mixture(sample.z, sample.log_weights))
            yield likelihood, sample


def _laplace_approximations(
    prior: Prior, target: Target, optima: Optima, variance: float
) -> tuple[Floats, Floats]:
    """Centres and covariances of the roots' coordinates at the plausible optima."""
    count = min(int(np.sum(optima.squares <= optima.squares[0] + _PLAUSIBLE * variance)), _SEEDED_OPTIMA)
    z, order = prior.locate(optima.roots[:count].T, optima.pairs[:count]), prior.order
    nudged = z[:, :, None] + _NUDGE * np.eye(order, order + 1)[:, None, :]
    residuals = project(*prior.roots(nudged.reshape(order, -1)), target)[0].T.reshape(count, order + 1, -1)
    slopes = (residuals[:, :-1] - residuals[:, -1:]) / _NUDGE
    curvatures, axes = np.linalg.eigh(slopes @ slopes.swapaxes(1, 2) / (2 * variance))
    return z.T, axes / (1 + curvatures.clip(0, 1e10))[:, None, :] @ axes.swapaxes(1, 2)


def _first_mixture(prior: Prior, root_centres: Floats, root_scales: Floats, residual: float) -> Mixture:
    """Half of it has the prior's roots. All of it has a noise level near the best fit's residual."""
    order, (median, width), seeds = prior.order, prior.sigma, len(root_centres)
    if prior.noise == "proportional":
        residual /= math.exp(np.log(np.hypot(prior.samples.values / prior.samples.scale, NOISE_FLOOR)).mean())
    centres, scales = (
        np.zeros((seeds + 1, prior.dimension)),
        np.tile(np.eye(prior.dimension), (seeds + 1, 1, 1)),
    )
    centres[1:, :order], scales[1:, :order, :order] = root_centres, root_scales
    centres[:, order] = math.log(residual / median) / width
    scales[:, order, order] = (1 / len(prior.samples) + (0.05 if prior.system_noise else 0)) / width**2
    scales[0, order, order] += 0.1 / width**2
    return Mixture(np.append(seeds, np.ones(seeds)), centres, scales)
