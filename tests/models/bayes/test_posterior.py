"""The posterior beside plain Monte Carlo from the prior, which needs no filter and no adaptation."""

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import norm, truncnorm

from dsafit.models import PriorSettings, Series, Settings, analyse
from dsafit.models.bayes.importance import ImportanceSample, Mixture
from dsafit.models.bayes.selection import recommend
from dsafit.models.kernels.transitions import plan_steps, step_changes, step_covariances

DAYS, VALUES = [0, 1, 2, 4, 7, 12], [900, 640, 560, 300, 270, 200]
DRAWS = 300_000
# Draws from the prior land near all the samples only if the noise cannot be tiny.
NOISY = PriorSettings(
    constant_noise=0.12,
    constant_noise_width=0.3,
    proportional_noise=0.15,
    proportional_noise_width=0.3,
    wander=0.2,
)


def draws_from_prior(prior):
    """Levels, paths and each sample's exact log likelihood."""
    rng, samples = np.random.default_rng(0), prior.samples
    lanes = prior.lanes(rng.standard_normal((prior.dimension, DRAWS)))
    mean, width = prior.level
    level = truncnorm.rvs(-mean / width, np.inf, mean, width, size=DRAWS, random_state=rng)
    state = np.einsum("ijl,jl->il", lanes.start_factor, rng.standard_normal((prior.order, DRAWS)))
    state[0] += lanes.start_mean - level
    steps = plan_steps(prior.region.times(samples.days))
    changes = step_changes(lanes.drift, steps)
    noises, path = step_covariances(lanes.drift, lanes.intensity, changes, steps), []
    for step in steps.before:
        state = state + np.einsum("ijl,jl->il", changes[step], state)
        if step and prior.system_noise:
            factors = np.linalg.cholesky(noises[step].T)
            state += np.einsum("lij,jl->il", factors, rng.standard_normal(state.shape))
        path.append(level + state[0])
    x, y, sides = np.array(path), samples.values[:, None] / samples.scale, samples.limits[:, None]
    deviation = lanes.sigma * np.hypot(x * (prior.noise == "proportional"), lanes.floor)
    measured = norm.logpdf(y, x, deviation) - np.log(samples.scale)
    return (
        level * samples.scale,
        x * samples.scale,
        np.where(sides, norm.logcdf(sides * (x - y) / deviation), measured),
    )


@pytest.mark.parametrize(
    ("name", "noise", "limits"),
    [
        ("M1", "constant", None),
        ("M2", "proportional", None),
        ("M1S", "proportional", None),
        ("M2S", "constant", ["above", "", "", "", "", "below"]),
        ("M1", "proportional", ["", "", "", "below", "", "below"]),
    ],
)
def test_evidence_intervals_and_leave_one_out_match_plain_monte_carlo(name, noise, limits):
    settings = Settings(start="first", noise=noise)
    model = analyse(Series.of(DAYS, VALUES, limits), settings, priors=NOISY).assessments[name]
    level, x, terms = draws_from_prior(model.posterior.likelihood.prior)
    total = terms.sum(axis=0)
    assert model.log_evidence == pytest.approx(logsumexp(total) - np.log(DRAWS), abs=0.25)

    expected = np.quantile(
        level, [0.025, 0.5, 0.975], weights=np.exp(total - total.max()), method="inverted_cdf"
    )
    found = [model.settling.low, model.settling.median, model.settling.high]
    # Six samples leave long tails, which the weights recover only in part when the noise is proportional.
    assert np.abs(found - expected).max() < (0.1 if noise == "constant" else 0.2) * np.ptp(expected)

    without = np.exp(total - terms - total.max())
    assert model.loo_nrmse == pytest.approx(
        model.samples.nrmse((x * without).sum(1) / without.sum(1)), rel=0.2
    )


def test_the_sampler_weighs_a_narrow_and_a_broad_mode():
    def log_likelihood(z):
        return np.logaddexp(norm.logpdf(z, 1, 0.1).sum(axis=0), norm.logpdf(z, -1, 0.5).sum(axis=0))

    sample = ImportanceSample(log_likelihood, Mixture(np.ones(1), np.zeros((1, 2)), np.eye(2)[None]))
    sample.refine(1000)
    narrow, broad = norm.pdf(1, 0, np.hypot(1, 0.1)) ** 2, norm.pdf(1, 0, np.hypot(1, 0.5)) ** 2
    evidence, error = sample.log_evidence()
    assert abs(evidence - np.log(narrow + broad)) < 3 * error < 0.15
    assert sample.weights @ (sample.z.sum(axis=0) > 1) == pytest.approx(narrow / (narrow + broad), abs=0.04)


@pytest.mark.parametrize(
    ("evidence", "model", "close"),
    [
        ({"M1": -9.0, "M2": -0.5, "M3": 0.0}, "M2", ("M3",)),
        ({"M1": -9.0, "M2": -2.0, "M3": 0.0}, "M3", ()),
        ({"M1": -9.0, "M3": -0.5, "M1S": 0.0}, "M3", ("M1S",)),
    ],
)
def test_the_simplest_model_near_the_best_is_recommended(evidence, model, close):
    recommendation = recommend(evidence)
    assert (recommendation.model, recommendation.close) == (model, close)
