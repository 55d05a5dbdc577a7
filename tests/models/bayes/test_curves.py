import numpy as np
import pytest
from scipy.stats import norm

from benchmarks.calibration import band_scores, cases
from dsafit.models import Series, Settings, analyse
from dsafit.models.bayes.curves import mixture_quantile

FIRST = Settings(start="first")
DAYS = np.array([0, 1.1, 2, 2, 4.3, 7, 10, 14, 21.7, 35, 56, 80])
VALUES = (300 + 8000 * np.exp(-0.15 * DAYS)) * (1 + 0.1 * np.random.default_rng(3).standard_normal(DAYS.size))
SERIES = {
    "fall": Series.of(DAYS, VALUES),
    "limits": Series.of(
        DAYS, VALUES.clip(500, 7000), np.select([VALUES < 500, VALUES > 7000], ["below", "above"], "")
    ),
    "sparse": Series.of([1, 10, 26, 34], [2100, 6300, 1500, 950]),
}


@pytest.fixture(scope="module", params=SERIES)
def analysis(request):
    return analyse(SERIES[request.param], FIRST)


def smoothed_models(analysis):
    return [model for model in analysis.assessments.values() if model.system_noise]


def roughness(days, curve, samples):
    """The largest third difference on even steps, away from the samples, where a curve may have a corner."""
    runs = np.lib.stride_tricks.sliding_window_view(days, 4)
    even = np.ptp(np.diff(runs), axis=1) < 1e-9
    clear = np.abs(runs.mean(axis=1)[:, None] - samples.days).min(axis=1) > 5 * np.diff(runs)[:, 0]
    return np.abs(np.diff(curve, 3))[even & clear].max()


def test_the_fitted_values_lie_on_the_curve_whatever_other_days_are_asked_for(analysis):
    samples = analysis.samples
    days = np.concatenate([np.linspace(*analysis.window, 333), samples.days + 1e-13, samples.days])[::-1]
    for model in smoothed_models(analysis):
        on_samples = model.predict(days)[: len(samples)][::-1]
        assert on_samples == pytest.approx(model.fitted, abs=1e-9 * samples.scale)
        assert samples.nrmse(on_samples) == pytest.approx(model.nrmse)


def test_curves_stay_near_the_samples_even_under_a_limit(analysis):
    scale = analysis.samples.scale
    for model in smoothed_models(analysis):
        curve = model.predict(np.linspace(*analysis.window, 200))
        assert -0.01 * scale < curve.min() < curve.max() < 1.5 * scale
        assert model.nrmse < 0.12


def test_the_band_and_the_curves_have_no_jitter(analysis):
    band, samples = analysis.band, analysis.samples
    width = np.median(band.high - band.low)
    for curve in (band.high, band.median, *(model.predict(band.days) for model in smoothed_models(analysis))):
        assert roughness(band.days, curve, samples) < 0.003 * width


def test_the_band_has_each_samples_day_and_nothing_below_zero(analysis):
    band = analysis.band
    assert np.isin(analysis.samples.days, band.days).all()
    assert (band.days[0], band.days[-1]) == analysis.window
    assert (np.diff(band.days) > 0).all()
    assert band.low.min() >= 0


def test_negative_samples_allow_a_negative_band():
    assert analyse(Series.of(DAYS, VALUES - 2000), FIRST).band.high[-1] < 0


def test_the_band_holds_the_true_curve():
    scores = [
        band_scores(case, analyse(Series.of(case.days, case.values), FIRST)) for case in cases("varied", 60)
    ]
    assert 0.92 < np.mean([score["band covered"] for score in scores]) < 0.985
    assert np.mean([score["band width"] for score in scores]) < 2.8  # the noise's own 95% range is 3.9 wide


@pytest.mark.parametrize("share", [0.025, 0.5, 0.975])
def test_mixture_quantiles_with_gaps_and_unlike_widths(share):
    rng = np.random.default_rng(0)
    means, deviations = rng.normal(0, 3, (40, 6)), np.exp(rng.uniform(-5, 2, (40, 6)))
    weights = rng.dirichlet(np.ones(6))
    found = mixture_quantile(means, deviations, weights, share)
    assert norm.cdf(found[:, None], means, deviations) @ weights == pytest.approx(share, abs=5e-4)
