"""What is done, and what is said, when importance weights have a heavy tail."""

import numpy as np
import pytest

from dsafit.models import Doubt, Series, Settings, analyse
from dsafit.models.bayes import leave_one_out
from dsafit.models.bayes.importance import ImportanceSample, fit_mixture
from dsafit.models.bayes.posterior import DRAWS, Posterior

DAYS = np.array([*range(12), 14, 17, 21, 28, 35, 49, 70], dtype=float)
FALL = 900 + 8000 * np.exp(-0.2 * DAYS)
ERRORS = np.random.default_rng(2).standard_normal(DAYS.size)


def assessed(values, noise="proportional"):
    return analyse(Series.of(DAYS, values), Settings(start="first", noise=noise)).assessments


def test_an_ordinary_series_is_precise_at_the_first_try():
    for model in assessed(FALL * (1 + 0.08 * ERRORS)).values():
        assert model.is_precise
        assert model.posterior.z.shape[1] == DRAWS
        assert model.loo_pareto_k.shape == DAYS.shape
        assert model.noise_size.doubt is None


def test_noise_too_wild_to_correct_is_said_to_be():
    imprecise = [model for model in assessed(FALL * np.exp(1.5 * ERRORS)).values() if not model.is_precise]
    assert imprecise
    for model in imprecise:
        assert model.posterior.z.shape[1] > DRAWS
        assert model.noise_size.doubt is Doubt.IMPRECISE
        assert (model.settling.quoted, model.time_to_halve.quoted) == (None, None)
    assert max(model.pareto_k for model in imprecise) > 0.7


def test_a_poor_pilot_is_replaced():
    good = assessed(FALL * (1 + 0.08 * ERRORS))["M1"].posterior
    poor = good.likelihood.with_pilot(np.full(DAYS.size, 0.3))
    mended = Posterior.of(poor, ImportanceSample(poor, fit_mixture(good.z, np.log(good.weights))))
    assert mended.likelihood.track.pilot == pytest.approx(good.likelihood.track.pilot, rel=0.15)
    assert mended.is_precise
    assert mended.log_evidence == pytest.approx(good.log_evidence, abs=0.2)


def test_a_gross_stray_is_refitted(monkeypatch):
    """Reweighting cannot shrink the noise to what the other samples show, so it understates the surprise."""
    values = FALL + 50 * ERRORS + 3000 * (DAYS == 0)
    model = assessed(values, "constant")["M1"]
    assert model.loo_is_precise
    assert model.left_out.predicted[0] == pytest.approx(FALL[0], abs=200)

    monkeypatch.setattr(leave_one_out, "_MOST_REFITS", 0)
    reweighted = assessed(values, "constant")["M1"]
    assert reweighted.loo_pareto_k[0] > 0.7 > model.loo_pareto_k[0]
    assert not reweighted.loo_is_precise
    assert reweighted.surprise[0] < model.surprise[0]
