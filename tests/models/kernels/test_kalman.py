import numpy as np
import pytest
from scipy.linalg import expm, solve_continuous_lyapunov
from scipy.stats import multivariate_normal, norm

from dsafit.models.kernels.kalman import UNSAMPLED, Lanes, Track, run_filter
from dsafit.models.kernels.roots import drift_matrices
from dsafit.models.kernels.smoother import run_smoother
from dsafit.models.kernels.transitions import plan_steps

TIMES = np.array([0, 1, 1, 2.5, 4, 7, 11.3, 20, *range(21, 33)], dtype=float)
VALUES = 0.1 + 0.9 * np.exp(-0.2 * TIMES) + np.random.default_rng(0).normal(0, 0.05, TIMES.size)
MODELS = [([-1.5], 0), ([-2.0, -0.5], 0), ([-1.0, -1.0], 0), ([-2.5, 0.6], 1), ([-2.5, 0.6, -1.2], 1)]
NOT_DRAWING = np.empty((0, 0, 0))


def lanes(roots, pairs, intensity, count=1):
    order, ones = len(roots), np.ones(count)
    drift = drift_matrices(np.outer(roots, ones), np.full(count, pairs))
    factor = np.tril(0.1 + 0.3 * np.eye(order))[:, :, None] * ones
    return Lanes(drift, intensity * ones, 0.1 * ones, 0.2 * ones, 0.8 * ones, factor, 0.3 * ones, 0.04 * ones)


def track(limits=None):
    return Track(plan_steps(TIMES), VALUES, np.zeros(TIMES.size, int) if limits is None else limits, VALUES)


def dense_prior(model):
    """Mean and covariance of x at all times, and the measurement variances, by the textbook formulas."""
    drift, factor = model.drift[:, :, 0], model.start_factor[:, :, 0]
    forcing = np.diag(np.eye(len(drift))[-1] * model.intensity[0])
    stationary = solve_continuous_lyapunov(drift, -forcing)
    rows = np.array([expm(drift * time)[0] for time in TIMES])
    covariance = np.array([[(expm(drift * abs(s - t)) @ stationary)[0, 0] for s in TIMES] for t in TIMES])
    covariance += rows @ (factor @ factor.T - stationary) @ rows.T
    per_level = 1 - rows[:, 0]
    covariance += model.level_variance[0] * np.outer(per_level, per_level)
    return 0.8 * rows[:, 0] + 0.3 * per_level, covariance, 0.1**2 * (VALUES**2 + 0.2**2)


@pytest.mark.parametrize("intensity", [0.0, 0.002])
@pytest.mark.parametrize(("roots", "pairs"), MODELS)
def test_the_likelihood_is_the_dense_gaussian_one(roots, pairs, intensity):
    model = lanes(roots, pairs, intensity)
    mean, covariance, noise = dense_prior(model)
    expected = multivariate_normal(mean, covariance + np.diag(noise)).logpdf(VALUES)
    assert run_filter(track(), model, intensity > 0, NOT_DRAWING).log_likelihood[0] == pytest.approx(
        expected, rel=1e-8
    )


@pytest.mark.parametrize(("roots", "pairs"), MODELS)
def test_drawn_paths_have_the_dense_posteriors_mean_and_covariance(roots, pairs):
    count, rng = 20_000, np.random.default_rng(1)
    model, limits = lanes(roots, pairs, 0.002, count), np.zeros(TIMES.size, int)
    limits[[5, -1]] = UNSAMPLED
    filtered = run_filter(
        track(limits), model, True, rng.standard_normal((TIMES.size, len(roots) + 1, count))
    )
    columns = run_smoother(track(limits), model, filtered, False).x
    level = rng.normal(filtered.level_mean, np.sqrt(filtered.level_variance))
    paths = columns[:, 0] + level * columns[:, 1] + columns[:, 2]

    mean, covariance, noise = dense_prior(model)
    seen = limits == 0
    gain = covariance[:, seen] @ np.linalg.inv((covariance + np.diag(noise))[np.ix_(seen, seen)])
    mean, covariance = mean + gain @ (VALUES - mean)[seen], covariance - gain @ covariance[seen]
    deviation = np.sqrt(covariance.diagonal())
    assert np.abs((paths.mean(axis=1) - mean) / deviation).max() < 0.03
    assert np.abs((np.cov(paths) - covariance) / np.outer(deviation, deviation)).max() < 0.04


@pytest.mark.parametrize(("roots", "pairs"), MODELS)
def test_smoothing_errors_give_each_samples_prediction_from_the_others(roots, pairs):
    model = lanes(roots, pairs, 0.002)._replace(level_variance=np.zeros(1))
    filtered = run_filter(track(), model, True, np.zeros((TIMES.size, len(roots) + 1, 1)))
    smoothed = run_smoother(track(), model, filtered, True)
    errors, variances = smoothed.errors, smoothed.error_variances
    mean, covariance, noise = dense_prior(model)
    precision = np.linalg.inv(covariance + np.diag(noise))
    assert variances[:, 0] == pytest.approx(precision.diagonal(), rel=1e-6)
    assert errors[:, 0, 0] + 0.3 * errors[:, 1, 0] == pytest.approx(precision @ (VALUES - mean), rel=1e-5)


@pytest.mark.parametrize("intensity", [0.0, 0.002])
@pytest.mark.parametrize(("roots", "pairs"), MODELS)
def test_smoothed_variances_are_the_dense_posteriors(roots, pairs, intensity):
    model, limits = (
        lanes(roots, pairs, intensity)._replace(level_variance=np.zeros(1)),
        np.zeros(TIMES.size, int),
    )
    limits[[0, 5, -1]] = UNSAMPLED
    filtered = run_filter(track(limits), model, intensity > 0, np.zeros((TIMES.size, len(roots) + 1, 1)))
    _, covariance, noise = dense_prior(model)
    seen = limits == 0
    gain = covariance[:, seen] @ np.linalg.inv((covariance + np.diag(noise))[np.ix_(seen, seen)])
    assert run_smoother(track(limits), model, filtered, True).variances[:, 0] == pytest.approx(
        (covariance - gain @ covariance[seen]).diagonal(), rel=1e-6, abs=1e-14
    )


@pytest.mark.parametrize(("side", "limit"), [(-1, 0.1), (1, 0.1), (1, 2.0), (-1, -3.0)])
def test_a_last_limit_adds_the_log_of_its_probability(side, limit):
    model, limits = lanes([-1.5], 0, 0.0), np.zeros(TIMES.size, int)
    mean, covariance, noise = dense_prior(model)
    covariance += np.diag(noise)
    gain = np.linalg.solve(covariance[:-1, :-1], covariance[:-1, -1])
    last = mean[-1] + gain @ (VALUES - mean)[:-1], np.sqrt(covariance[-1, -1] - gain @ covariance[:-1, -1])
    expected = multivariate_normal(mean[:-1], covariance[:-1, :-1]).logpdf(VALUES[:-1])
    expected += norm.logcdf(side * (last[0] - limit) / last[1])
    limits[-1] = side
    censored = track(limits)._replace(values=np.append(VALUES[:-1], limit))
    assert run_filter(censored, model, False, NOT_DRAWING).log_likelihood[0] == pytest.approx(
        expected, rel=1e-6
    )
