import pickle

import numpy as np
import pytest

from benchmarks.simulated import simulate
from dsafit.models import WEIGHED_MODELS, Doubt, Series, Settings, Verdict, analyse

DAYS = np.array([*range(14), 15, 17, 19, 22, 25, 28, 32, 36, 42, 50, 60, 75, 90], dtype=float)
FALL = 900 + 8000 * np.exp(-0.2 * DAYS)
WAVE = 1500 + 7000 * np.exp(-0.12 * DAYS) + 1500 * np.exp(-0.05 * DAYS) * np.cos(2 * np.pi * DAYS / 15)
ERRORS = np.random.default_rng(4).standard_normal(DAYS.size)
FIRST = Settings(start="first")


def analysed(values, days=DAYS, limits=None):
    return analyse(Series.of(days, values, limits), FIRST)


def recommended(analysis):
    return analysis.assessments[analysis.recommendation.model]


@pytest.fixture(scope="module")
def fall():
    return analysed(FALL * (1 + 0.08 * ERRORS))


@pytest.mark.parametrize(("count", "names"), [(0, ""), (3, ""), (4, "M1 M1S"), (7, "M1 M2 M1S M2S")])
def test_a_short_series_gets_the_orders_that_it_can_carry(count, names):
    analysis = analysed(FALL[:count], DAYS[:count])
    assert list(analysis.assessments) == names.split()
    assert analysis.status == ("ok" if names else "too_few_samples")
    assert Verdict.TOO_FEW_SAMPLES in analysis.verdicts


def test_a_first_order_fall(fall):
    model = recommended(fall)
    assert (model.name, fall.noise, tuple(fall.assessments)) == ("M1", "proportional", WEIGHED_MODELS)
    truths = [(model.settling, 900), (model.time_to_halve, np.log(2) / 0.2), (model.theta_estimates[0], 180)]
    for estimate, truth in truths:
        assert 0.6 * truth < estimate.low < truth < estimate.high < 1.4 * truth
        assert estimate.doubt is None
    assert model.noise_size.median == pytest.approx(0.08 * ERRORS.std(), rel=0.3)
    assert (model.period.doubt, model.strays.any()) == (Doubt.NO_WAVE, False)
    assert sum(model.probability for model in fall.assessments.values()) == pytest.approx(1)


def test_the_free_energy_lies_just_under_the_evidence(fall):
    for model in fall.assessments.values():
        assert 0 < model.log_evidence - model.free_energy < 2


def test_a_wave_under_constant_noise():
    analysis = analysed(WAVE + 80 * ERRORS)
    model = recommended(analysis)
    assert (model.name, analysis.noise) == ("M3", "constant")
    assert model.oscillation_probability > 0.99
    assert model.period.low < 15 < model.period.high < 16.5
    band = analysis.band
    low, high = (np.interp(DAYS, band.days, edge) for edge in (band.low, band.high))
    assert np.mean((low < WAVE) & (high > WAVE)) > 0.8


def test_a_random_walk_calls_for_system_noise():
    days = np.arange(80.0)
    walk = 5000 + np.cumsum(np.random.default_rng(0).normal(0, 200, days.size))
    assert recommended(analysed(walk, days)).system_noise


def test_results_repeat_and_follow_the_units(fall):
    again = pickle.loads(pickle.dumps(analysed(fall.series.values)))
    scaled = analysed(fall.series.values / 1024, DAYS * 4 + 8)
    for name, model in fall.assessments.items():
        assert again.assessments[name].log_evidence == model.log_evidence
        assert scaled.assessments[name].log_evidence == pytest.approx(
            model.log_evidence + DAYS.size * np.log(1024)
        )
        assert scaled.assessments[name].settling.high * 1024 == pytest.approx(model.settling.high)
        assert scaled.assessments[name].time_to_halve.median == pytest.approx(4 * model.time_to_halve.median)


def test_a_stray_sample_is_flagged_and_kept():
    values = FALL * (1 + 0.04 * ERRORS) * np.where(DAYS == 22, 2.2, 1)
    analysis = analysed(values)
    assert DAYS[recommended(analysis).strays].tolist() == [22]
    assert analysis.used.all()


def test_a_level_hidden_below_a_limit_is_not_the_limit():
    values = (FALL - 700) * (1 + 0.05 * ERRORS)
    settling = recommended(analysed(values.clip(1000), limits=np.where(values < 1000, "below", ""))).settling
    assert 0 <= settling.low < 200 < settling.high < 900
    assert settling.doubt is Doubt.BELOW_LIMIT


def test_quantities_that_the_samples_do_not_determine():
    unfinished = recommended(analysed((9000 - 300 * DAYS[:12]) * (1 + 0.02 * ERRORS[:12]), DAYS[:12]))
    assert unfinished.settling.doubt is Doubt.NOT_YET_SETTLED
    assert recommended(analysed(5000 + 200 * ERRORS)).time_to_halve.doubt is not None


@pytest.mark.parametrize(
    ("values", "limits"),
    [
        (FALL, None),
        (1e9 + FALL + 50 * ERRORS, None),
        (1000.0 * (DAYS == 5), None),
        (np.maximum(FALL - 1500, 0), None),
        (np.where(DAYS < 2, 3000 - 2000 * DAYS, 500), np.where(DAYS < 2, "", "below")),
    ],
    ids=["exact", "offset", "spike", "falls to zero", "two values, then limits"],
)
@pytest.mark.filterwarnings("error")
def test_odd_series_give_finite_numbers_and_nothing_below_zero(values, limits):
    analysis = analysed(values, limits=limits)
    assert analysis.forecast(10).low.min() >= 0
    for model in analysis.assessments.values():
        assert np.isfinite([model.log_evidence, model.free_energy, model.loo_nrmse, *model.theta]).all()
        assert 0 <= model.settling.low < model.settling.high
        assert np.isfinite([model.pareto_k, *model.loo_pareto_k]).all()
    band = analysis.band
    assert (np.diff([0 * band.low, band.low, band.median, band.high], axis=0) >= 0).all()


@pytest.mark.parametrize(
    ("values", "limits"),
    [
        (0 * DAYS, None),
        (0 * DAYS + 5, None),
        (0 * DAYS + 500, ["below"] * DAYS.size),
        (np.where(DAYS < 5, 2e4, 500), np.where(DAYS < 5, "above", "below")),
    ],
    ids=["zeros", "constant", "all below", "limits only"],
)
def test_a_series_with_no_information_gets_no_fit(values, limits):
    analysis = analysed(values, limits=limits)
    assert (analysis.status, analysis.fits, analysis.assessments) == ("no_information", {}, {})
    assert analysis.band is None
    assert analysis.findings.settling_level.doubt is Doubt.NO_INFORMATION


def test_negative_samples_allow_a_negative_level():
    settling = recommended(analysed(FALL - 3000 + 50 * ERRORS)).settling
    assert -2200 < settling.low < -2100 < settling.high < -2000


def test_intervals_cover_the_truth():
    cases = [simulate("held-out", seed % 3 + 1, 7000 + seed) for seed in range(30)]
    levels = [analysed(case.values, case.days).assessments[f"M{case.order}"].settling for case in cases]
    assert sum(level.low <= case.level <= level.high for level, case in zip(levels, cases, strict=True)) >= 26
    assert np.median([level.high / level.low for level in levels]) < 1.5
