"""dynesty on the exact likelihood of Mn, with the priors written out again and the curve in closed form."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass

import dynesty
import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri
from scipy.stats import multivariate_t, norm

from dsafit.models import Floats
from dsafit.models.bayes.priors import Prior


@dataclass(frozen=True)
class NestedResult:
    log_evidence: float
    error: float
    level: Floats  # the 2.5%, 50% and 97.5% points
    z: Floats  # equally weighted draws, (draws, dimension), where the prior is standard normal


def _exact_model(prior: Prior) -> tuple[Callable[[Floats], float], Callable[[Floats], Floats]]:
    """The log likelihood, and the map to its parameters from the unit cube."""
    samples, order, settings = prior.samples, prior.order, prior.settings
    t, y = prior.region.times(samples.days), samples.values / samples.scale
    low, high = math.log(prior.region.slowest_rate), math.log(2)
    waves = settings.lean_to_waves if order == 3 else 0.0
    lean = np.array([settings.lean_to_fast, waves, settings.lean_to_fast])[:order]
    level_mean, level_width = prior.level
    cut = ndtr((prior.lowest_level - level_mean) / level_width)
    measured, proportional = samples.limits == 0, prior.noise == "proportional"
    has_limits, size = not measured.all(), settings.amplitude * prior.spread

    def transform(u: Floats) -> Floats:
        z = ndtri(u)
        z[:order] = ndtr(z[:order] * settings.root_width + lean)
        z[order] = level_mean + level_width * ndtri(cut + (1 - cut) * u[order])
        return z

    def log_likelihood(parameters: Floats) -> float:
        p = parameters.tolist()
        roots = [complex(-math.exp(low + (high - low) * share)) for share in p[:order]]
        if order > 1:
            rate, shape = -roots[0].real, 2 * p[1] - 1
            if shape > 0:
                roots[0] += 1j * rate * math.sinh(shape * math.asinh(math.pi / 2 / rate))
            roots[1] = (
                roots[0].conjugate() if shape > 0 else -rate * cmath.exp(-shape * (high - math.log(rate)))
            )
        level, moduli = p[order], sorted(map(abs, roots), reverse=True)
        state = [prior.start[0] + prior.start[1] * p[order + 1] - level]
        if order > 1:
            state.append(size * moduli[0] * p[order + 2])
        if order > 2:
            state.append(moduli[0] * (size * moduli[1] * p[order + 3] - state[1]))
        amplitudes = np.linalg.solve([[root**k for root in roots] for k in range(order)], state)
        x = level + (np.exp(t[:, None] * roots) @ amplitudes).real
        sigma = prior.sigma[0] * math.exp(prior.sigma[1] * p[2 * order + 1])
        if not (proportional or has_limits):
            return -0.5 * float((y - x) @ (y - x)) / sigma**2 - y.size * math.log(
                sigma * math.sqrt(2 * math.pi)
            )
        deviation = sigma * (
            np.hypot(x, 0.01 + 0.02 * math.exp(settings.floor_width * p[-1])) if proportional else 1
        )
        scores = (x - y) / deviation
        terms = -0.5 * scores**2 - np.log(deviation * math.sqrt(2 * math.pi))
        return float(np.where(measured, terms, log_ndtr(samples.limits * scores)).sum())

    to_own_units = -measured.sum() * math.log(samples.scale)
    return lambda parameters: log_likelihood(parameters) + to_own_units, transform


def nested_sampling(prior: Prior, live_points: int = 300) -> NestedResult:
    # Random walks, since the default, uniform sampling in ellipsoids, takes many minutes on some series.
    dimension, rng = 2 * prior.order + 2 + (prior.noise == "proportional"), np.random.default_rng(0)
    sampler = dynesty.NestedSampler(*_exact_model(prior), dimension, live_points, sample="rwalk", rstate=rng)
    sampler.run_nested(print_progress=False)
    results = sampler.results
    level = dynesty.utils.quantile(
        results.samples[:, prior.order], [0.025, 0.5, 0.975], results.importance_weights()
    )
    z = ndtri(dynesty.utils.resample_equal(results.samples_u, results.importance_weights(), rng))
    return NestedResult(results.logz[-1], results.logzerr[-1], np.array(level) * prior.samples.scale, z)


def reweighted_evidence(prior: Prior, nested: NestedResult, draws: int = 200_000) -> tuple[float, float]:
    """A third opinion, with its error: plain importance sampling around the nested sampler's posterior."""
    log_likelihood, transform = _exact_model(prior)
    proposal = multivariate_t(nested.z.mean(axis=0), np.cov(nested.z.T), df=5, seed=0)
    z = proposal.rvs(draws)
    z = z[(np.abs(z) < 6).all(axis=1)]  # the prior has no weight further out
    log_weights = norm.logpdf(z).sum(axis=1) - proposal.logpdf(z)
    log_weights += [log_likelihood(transform(u)) for u in ndtr(z)]
    weights = np.exp(log_weights - log_weights.max())
    return log_weights.max() + math.log(weights.sum() / draws), math.sqrt(weights @ weights) / weights.sum()
