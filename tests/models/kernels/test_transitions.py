import numpy as np
import pytest
from scipy.integrate import quad_vec
from scipy.linalg import expm

from dsafit.models.kernels.roots import complex_roots, drift_matrices
from dsafit.models.kernels.transitions import plan_steps, step_changes, step_covariances
from dsafit.models.linear.solution import solve

# Rates, with the frequency second where there is a pair.
REGIMES = {
    "first order": ([0.3], 0),
    "overdamped": ([0.05, 1.9], 0),
    "critical": ([0.4, 0.4], 0),
    "a hair overdamped": ([0.4, 0.4 + 1e-9], 0),
    "a hair underdamped": ([0.4, 1e-9], 1),
    "underdamped": ([0.01, 1.5], 1),
    "triple root": ([2.0, 2.0, 2.0], 0),
    "triple slow root": ([1e-3, 1e-3, 1e-3], 0),
    "stiff": ([1e-3, 0.2, 2.0], 0),
    "wave and decay": ([0.05, 0.5, 0.2], 1),
    "the region's corner": ([2.0, 1.57, 2.0], 1),
    "two waves": ([0.1, 0.3, 0.1, 0.3], 2),
}
TIMES = np.array([0, 0, 0.01, 1, 2, 3.7, 10, 45.123])


def model(regime):
    numbers, pairs = REGIMES[regime]
    coordinates = np.array([[x if k % 2 and k < 2 * pairs else np.log(x)] for k, x in enumerate(numbers)])
    return drift_matrices(coordinates, np.array([pairs])), complex_roots(coordinates, np.array([pairs]))[:, 0]


@pytest.mark.parametrize("regime", REGIMES)
def test_the_drift_has_the_roots_polynomial(regime):
    drift, roots = model(regime)
    assert -drift[-1, ::-1, 0] == pytest.approx(np.poly(roots).real[1:], rel=1e-13)


@pytest.mark.parametrize("regime", REGIMES)
def test_curves_match_the_matrix_exponential(regime):
    drift = model(regime)[0][:, :, 0]
    order = len(drift)
    initial, level, times = np.array([9.0, -1.0, 0.3, 0.1])[:order], 2.0, np.append(TIMES, -1.5)
    rest = level * np.eye(order)[0]
    expected = np.array([rest + expm(drift * time) @ (initial - rest) for time in times])
    theta = np.append(-drift[-1, 0] * level, -drift[-1])
    assert solve(theta, initial, times, 1.0) == pytest.approx(expected, rel=1e-11, abs=1e-11)


@pytest.mark.parametrize("regime", REGIMES)
def test_a_far_day_ends_at_the_level_and_leaves_the_near_ones_alone(regime):
    last = model(regime)[0][-1, :, 0]
    theta, initial = np.append(-2 * last[0], -last), np.array([9.0, -1.0, 0.3, 0.1])[: last.size]
    states = solve(theta, initial, np.append(TIMES, 1e9), 1.0)
    assert states[:-1] == pytest.approx(solve(theta, initial, TIMES, 1.0), rel=1e-10, abs=1e-11)
    assert states[-1, 0] == pytest.approx(2.0)


@pytest.mark.parametrize("regime", REGIMES)
def test_steps_match_the_matrix_exponential_and_the_noise_integral(regime):
    drift, steps = model(regime)[0], plan_steps(TIMES)
    changes = step_changes(drift, steps)
    covariances = step_covariances(drift, np.array([3.0]), changes, steps)

    def spread(time):
        response = expm(drift[:, :, 0] * time)[:, -1]
        return 3 * np.outer(response, response)

    for step, gap in zip(steps.before[2:], np.diff(TIMES)[1:], strict=True):
        exact = expm(drift[:, :, 0] * gap)
        assert np.eye(len(drift)) + changes[step, :, :, 0] == pytest.approx(exact, rel=1e-10, abs=1e-11)
        integral = quad_vec(spread, 0, gap, epsabs=0, epsrel=1e-10)[0]
        sizes = np.sqrt(np.outer(integral.diagonal(), integral.diagonal()))
        assert covariances[step, :, :, 0] / sizes == pytest.approx(integral / sizes, abs=1e-7)
