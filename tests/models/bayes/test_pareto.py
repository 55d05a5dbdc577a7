import numpy as np
import pytest
from scipy.stats import genpareto, norm

from dsafit.models.bayes.pareto import fit_generalised_pareto, pareto_smoothed


@pytest.mark.parametrize("k", [-0.3, 0.0, 0.3, 0.7, 1.5])
def test_the_fit_finds_a_known_tail_and_agrees_with_maximum_likelihood(k):
    excesses = np.sort(genpareto.rvs(k, scale=3, size=1000, random_state=0))
    shape, scale = fit_generalised_pareto(excesses)
    standard_error = (1 + k) / np.sqrt(excesses.size)
    assert (shape, scale) == (pytest.approx(k, abs=3 * standard_error), pytest.approx(3, rel=0.15))
    best_shape, _, best_scale = genpareto.fit(excesses, floc=0)
    assert (shape, scale) == (pytest.approx(best_shape, abs=0.01), pytest.approx(best_scale, rel=0.01))


@pytest.mark.parametrize(("k", "reliable"), [(0.2, True), (0.5, True), (0.95, False)])
def test_k_of_an_exponential_proposal_that_is_too_narrow(k, reliable):
    """From rate 1 to rate 1 − k, the weights are exactly Pareto with shape k."""
    weights = pareto_smoothed(k * np.random.default_rng(0).exponential(size=(100, 4000)))
    assert weights.pareto_k.mean() == pytest.approx(k, abs=0.04)
    assert np.mean(weights.reliable == reliable) > 0.9


def test_smoothing_lowers_the_error_of_a_weighted_mean():
    x = np.random.default_rng(0).standard_normal((500, 512))
    log_weights = norm.logpdf(x, 0, 1.8) - norm.logpdf(x)
    raw = np.exp(log_weights) / np.exp(log_weights).sum(axis=1, keepdims=True)
    raw_error, error = (np.mean((w * x).sum(axis=1) ** 2) for w in (raw, pareto_smoothed(log_weights).values))
    assert error < 0.7 * raw_error


@pytest.mark.filterwarnings("error")
def test_equal_lone_and_few_weights():
    equal = pareto_smoothed(np.zeros(512))
    assert equal.reliable
    assert equal.values == pytest.approx(1 / 512)
    lone = pareto_smoothed(-50.0 * np.arange(512))
    assert not lone.reliable
    assert lone.values.sum() == pytest.approx(1)
    assert pareto_smoothed(np.log([1.0, 3.0])).values == pytest.approx([0.25, 0.75])
