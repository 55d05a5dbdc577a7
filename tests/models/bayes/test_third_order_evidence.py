"""M3's and M3S's evidence beside plain Monte Carlo of dense Gaussians.

The priors are written out again from docs/uncertainty.md, and the curve is a sum of modes. Nothing here uses
the filter, the kernels or the sampler.
"""

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import norm

from dsafit.models import Series, Settings, analyse

DAYS = np.array([0, 1, 2, 3, 4, 6, 8, 11, 15, 20], dtype=float)  # the gap is 1, so days are the clock
VALUES = np.array([1000, 905, 610, 395, 340, 470, 335, 190, 235, 160], dtype=float)
Y, SPAN, DRAWS = VALUES / VALUES.max(), DAYS[-1], 40_000
RANGE, LATEST = np.ptp(Y), Y[-2:].mean()
LEVEL_WIDTH = 0.6 * LATEST + 0.05 * RANGE
LEVEL = LATEST + 0.7 * LEVEL_WIDTH * (LATEST - Y[0]) / RANGE


def draw_roots(rng):
    slowest, fastest = np.log(0.1 / SPAN), np.log(2)
    first, shape, third = norm.cdf(rng.normal([0.1, 0.5, 0.1], 0.7, (DRAWS, 3))).T
    rate, other = np.exp(slowest + (fastest - slowest) * np.array([first, third]))
    shape = 2 * shape - 1
    frequency = rate * np.sinh(shape * np.arcsinh(np.pi / 2 / rate))
    waves = [-rate + 1j * frequency, -rate - 1j * frequency]
    split = [-rate, -rate * (2 / rate) ** -shape]
    return np.column_stack([*np.where(shape > 0, waves, split), -other])


def system_noise_covariance(rng, roots, impulse):
    """The integral of h(s − u) h(t − u) over u, for the impulse response h = Σ impulse · exp(root · t)."""
    wander = 0.6 * RANGE * np.exp(0.9 * rng.standard_normal(DRAWS))
    rates, moduli = 1 / SPAN - roots.real, 1 / SPAN + np.abs(roots)
    intensity = 2 * wander**2 * (rates / moduli**2).min(axis=1) * (moduli**2).prod(axis=1)
    pairs = impulse[:, :, None] * impulse[:, None, :] / (roots[:, :, None] + roots[:, None, :])
    modes = np.exp(DAYS[:, None] * roots[:, None, :])
    by_lag = (np.exp(np.arange(SPAN + 1)[:, None] * roots[:, None, :]) @ pairs.sum(axis=2)[..., None]).real
    lags = np.abs(DAYS[:, None] - DAYS).astype(int)
    return intensity[:, None, None] * ((modes @ pairs @ modes.swapaxes(1, 2)).real - by_lag[:, lags, 0])


def log_likelihoods(rng, system_noise):
    roots = draw_roots(rng)
    amplitudes = np.linalg.inv(roots[:, None, :] ** np.arange(3)[:, None])  # of each mode, per x, x′ and x″
    responses = (np.exp(DAYS[:, None] * roots[:, None, :]) @ amplitudes).real
    to_x, to_slope, to_curvature = responses.transpose(2, 0, 1)
    _, middle, largest = np.sort(np.abs(roots)).T[:, :, None]
    per_level, size = 1 - to_x, 0.55 * RANGE * largest
    effects = [RANGE * to_x, size * (to_slope - largest * to_curvature), size * middle * to_curvature]
    effects = np.stack([*effects, LEVEL_WIDTH * per_level], axis=2)
    sigma = 0.05 * RANGE * np.exp(1.3 * rng.standard_normal(DRAWS))
    covariance = effects @ effects.swapaxes(1, 2) + sigma[:, None, None] ** 2 * np.eye(Y.size)
    if system_noise:
        covariance += system_noise_covariance(rng, roots, amplitudes[:, :, 2])

    residual = Y - (Y.min() + Y.max()) / 2 * to_x - LEVEL * per_level
    both = np.stack([residual, LEVEL_WIDTH**2 * per_level], axis=2)
    products = both.swapaxes(1, 2) @ np.linalg.solve(covariance, both)
    gaussian = -0.5 * (products[:, 0, 0] + np.linalg.slogdet(2 * np.pi * covariance)[1])
    # The level is cut off at zero: multiply by the share above it afterwards, over the share beforehand.
    after = (LEVEL + products[:, 0, 1]) / np.sqrt(LEVEL_WIDTH**2 - products[:, 1, 1])
    return gaussian + norm.logcdf(after) - norm.logcdf(LEVEL / LEVEL_WIDTH) - Y.size * np.log(VALUES.max())


@pytest.mark.parametrize("name", ["M3", "M3S"])
def test_the_evidence_matches_an_independent_calculation(name):
    rng = np.random.default_rng(0)
    terms = np.concatenate([log_likelihoods(rng, name == "M3S") for _ in range(6)])
    expected = logsumexp(terms) - np.log(terms.size)
    error = np.exp(terms - expected).std() / np.sqrt(terms.size)
    model = analyse(Series.of(DAYS, VALUES), Settings(start="first", noise="constant")).assessments[name]
    assert abs(model.log_evidence - expected) < 3 * np.hypot(error, model.log_evidence_error) < 0.25
