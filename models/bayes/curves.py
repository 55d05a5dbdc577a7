"""A model's mean curve, and the band of all the models together.

Given its roots and noise, a model's curve is Gaussian, and the smoother gives its mean and variance. Both
results are built from these and not from drawn paths (Rao–Blackwellisation), so they have no jitter.
"""

import math
from collections.abc import Collection

import numpy as np
from scipy.special import ndtr, ndtri

from ..series import Floats
from .estimates import MEDIAN_AND_INTERVAL, Band
from .posterior import Posterior
from .quantities import fine_grid
from .weights import normalised

_CURVE_DRAWS = 128
_BAND_POINTS = 200
_BAND_DRAWS = 128  # shared among the models
_FEWEST_BAND_DRAWS = 16
_NEGLIGIBLE = 0.003  # a model's share of the band
# Evidence counts a mode that the noise half hides as absent, yet the curve still has it. So the models'
# shares follow a power of their evidence, chosen for 95% coverage on the tuning family of simulated series.
_EVIDENCE_POWER = 0.4
_BANDWIDTH = 0.3  # in standard deviations of a model's means
_TOLERANCE = 1e-2  # of a quantile's normal score, before a last step that about squares it
_MOST_STEPS = 60


def mean_curve(posterior: Posterior, days: Floats) -> Floats:
    """In the samples' units. The same draws serve every call, so all calls give points of one curve."""
    likelihood = posterior.likelihood
    means, _ = likelihood.moments(posterior.thinned(_CURVE_DRAWS), days, with_variances=False)
    curve: Floats = means.mean(axis=1) * likelihood.prior.samples.scale
    return curve


def averaged_band(posteriors: Collection[Posterior]) -> Band:
    """Pointwise quantiles of the mixture of these posteriors, on a fine grid that holds the samples' days."""
    prior = next(iter(posteriors)).likelihood.prior
    samples, region = prior.samples, prior.region
    days = np.union1d(region.first_day + region.gap * fine_grid(region.span, _BAND_POINTS)[:-1], samples.days)
    shares = normalised(_EVIDENCE_POWER * np.array([each.log_evidence for each in posteriors]))
    means, variances, weights = [], [], []
    for posterior, share in zip(posteriors, shares.tolist(), strict=True):
        if share > _NEGLIGIBLE:
            count = max(round(share * _BAND_DRAWS), _FEWEST_BAND_DRAWS)
            mean, variance = _overlapping(*posterior.likelihood.moments(posterior.thinned(count), days))
            means.append(mean)
            variances.append(variance)
            weights.append(np.full(count, share / count))
    mixture = np.hstack(means), np.sqrt(np.hstack(variances)), np.concatenate(weights)
    quantiles = np.array([mixture_quantile(*mixture, share) for share in MEDIAN_AND_INTERVAL])
    return Band(days, *np.maximum(quantiles * samples.scale, samples.lowest_possible))


def _overlapping(means: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """Move a little of each day's variance from between the components to within them (West's shrinkage).

    Where the draws themselves fix the curve, the components are points, and quantiles would hop between them.
    """
    centre, between = means.mean(axis=1, keepdims=True), means.var(axis=1, keepdims=True)
    shrunk = centre + math.sqrt(1 - _BANDWIDTH**2) * (means - centre)
    return shrunk, variances + _BANDWIDTH**2 * between + 1e-24


def mixture_quantile(means: Floats, deviations: Floats, weights: Floats, share: float) -> Floats:
    """For each row of Gaussian components. Newton's method on the normal score, kept inside a bracket."""
    target, weights = ndtri(share), weights / weights.sum()
    own_quantiles = means + target * deviations
    lower, upper = own_quantiles.min(axis=1), own_quantiles.max(axis=1)
    found: Floats = own_quantiles @ weights
    rows = np.arange(found.size)
    for _ in range(_MOST_STEPS):
        x, widths = found[rows], deviations[rows]
        scores = (x[:, None] - means[rows]) / widths
        score = ndtri(np.clip(ndtr(scores) @ weights, 1e-15, 1 - 1e-15))
        slope = (np.exp(-0.5 * scores**2) / widths) @ weights * np.exp(0.5 * score**2)
        error = score - target
        lower[rows], upper[rows] = np.where(error < 0, x, lower[rows]), np.where(error > 0, x, upper[rows])
        newton = x - error / np.maximum(slope, 1e-100)
        inside, done = (lower[rows] <= newton) & (newton <= upper[rows]), np.abs(error) < _TOLERANCE
        found[rows] = np.where(inside, newton, np.where(done, x, (lower[rows] + upper[rows]) / 2))
        rows = rows[~done]
        if not rows.size:
            break
    return found
