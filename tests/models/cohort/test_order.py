import pickle

import numpy as np
import pytest
from scipy import stats

from dsafit.models import CLOSE_ODDS, Series, Settings, fit
from dsafit.models.cohort import TTest, lowest_error, order_needed, summarise, thesis_analysis, vote_on_order

DAYS = np.array([*range(16), 17, 19, 22, 25, 29, 35, 42, 56, 70.0])
SHAPES = {
    1: lambda t: np.exp(-0.15 * t),
    2: lambda t: np.exp(-0.25 * t) * (np.cos(0.2 * t) + 1.25 * np.sin(0.2 * t)),
    3: lambda t: 0.78 * np.exp(-0.12 * t) + 0.22 * np.exp(-0.06 * t) * np.cos(0.45 * t),
}


def simulated(order, seed, noise=0.05):
    random = np.random.default_rng([order, seed])
    curve = 1200 + 8000 * SHAPES[order](DAYS * random.uniform(0.8, 1.2))
    return Series.of(DAYS, curve * (1 + noise * random.standard_normal(DAYS.size)))


@pytest.fixture(scope="module")
def cohorts():
    return {order: [summarise(simulated(order, i), Settings("first")) for i in range(12)] for order in SHAPES}


@pytest.mark.parametrize("order", SHAPES)
def test_a_simulated_cohort_gets_its_own_order(cohorts, order):
    assert vote_on_order(each.log_evidence for each in cohorts[order]).order == order
    assert thesis_analysis(cohorts[order]).gain_exceeds_m2 == (order == 3)


def test_the_gain_simulated_under_m2_is_that_of_true_m2_series(cohorts):
    thesis = thesis_analysis(cohorts[2])
    assert 0.5 < thesis.gains_under_m2.mean() / thesis.nrmse.gains.mean() < 2


def test_the_thesis_uses_least_squares_whatever_the_noise(cohorts):
    assert any(each.analysis.noise == "proportional" for each in cohorts[3])
    values = [each.analysis.samples.values for each in cohorts[3]]
    gains = [fit(DAYS, each, 2).nrmse - fit(DAYS, each, 3).nrmse for each in values]
    found, reference = thesis_analysis(cohorts[3]).nrmse.test, stats.ttest_1samp(gains, 0)
    assert (found.n, found.mean) == (12, pytest.approx(np.mean(gains)))
    assert (found.t, found.p) == pytest.approx((reference.statistic, reference.pvalue))


def test_the_thesis_test_chooses_m3_for_first_order_data():
    summaries = [summarise(simulated(1, seed), Settings("first"), quick=True) for seed in range(39)]
    assert thesis_analysis(summaries).chooses_m3


def test_a_negative_mean_is_significant_but_no_gain():
    values = np.random.default_rng(0).normal(-1, 1, 40)
    assert TTest.of(values).p == pytest.approx(stats.ttest_1samp(values, 0).pvalue)
    assert not TTest.of(values).positive_at(0.05)


@pytest.mark.parametrize(("values", "mean"), [([], None), ([0.2], 0.2), ([0.0, 0.0], 0.0)])
def test_a_t_test_needs_values_that_differ(values, mean):
    assert TTest.of(np.array(values)) == TTest(len(values), mean, None, None)


@pytest.mark.parametrize(
    ("errors", "lowest"),
    [((1, 0.5, 0.496), "M2"), ((1, 0.5, 0.494), "M3"), ((1, 0.995, 0.992), "M1"), ((1e-12, 1e-13, 0), "M1")],
)
def test_a_gain_under_one_percent_is_a_tie(errors, lowest):
    assert lowest_error(dict(zip(["M1", "M2", "M3"], errors, strict=True))) == lowest


def test_near_ties_do_not_add_up():
    assert vote_on_order([{"M1": -20, "M2": 0, "M3": 0.99 * np.log(CLOSE_ODDS)}] * 3000).order == 2


def test_system_noise_counts_as_its_order():
    assert order_needed({"M1": -20, "M2": -9, "M3": 0, "M1S": -1, "M2S": -2, "M3S": -2}) == 1


@pytest.mark.parametrize(("clear", "rest", "order"), [(5, 34, 3), (2, 37, 1), (60, 2940, 1), (1, 0, 3)])
def test_a_clear_minority_raises_the_order_and_a_few_odd_series_do_not(clear, rest, order):
    evidence = [{"M1": -90, "M2": -90, "M3": 0}] * clear + [{"M1": 0, "M2": -1, "M3": -1}] * rest
    assert vote_on_order(evidence).order == order


def test_short_series_do_not_vote_against_an_order_that_they_cannot_carry():
    assert vote_on_order([{"M1": -9, "M2": -9, "M3": 0}] * 5 + [{"M1": 0}] * 100 + [{}]).order == 3
    assert vote_on_order([{}]) is None


def test_a_summary_is_small(cohorts):
    assert len(pickle.dumps(cohorts[3][0])) < 10_000
