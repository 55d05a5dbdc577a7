import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulated import simulate
from dsafit.models import Series, Trend
from dsafit.models.outline import outline_since_transplant
from dsafit.models.readings import daily_readings
from tests.support.series import series


def outline(samples):
    return outline_since_transplant(daily_readings(samples))


@pytest.mark.parametrize(
    ("samples", "trend", "peak_day", "trough_day", "still_rising"),
    [
        ("0:3000 9:28000 50:9000 400:5000", Trend.FELL, 9, None, False),
        ("0:1000 4:3000 12:13000 30:2000", Trend.FELL, 12, None, False),
        ("-1:20000 1:9500 4:2000 13:9000 34:1200", Trend.FELL, 13, None, False),
        ("0:10000 7:500 300:700", Trend.FELL, 0, None, False),  # no dip: nothing rebounds from it
        ("0:10000 7:3000 30:1000 365:4500", Trend.ROSE_AGAIN, 0, 30, True),
        ("9:>20000 11:>20000 13:>20000 16:9000", Trend.FELL, 13, None, False),
        ("10:7000 10:9000 12:8500 30:2000", Trend.FELL, 12, None, False),  # replicates count by their mean
        ("0:1000 30:1200 60:1440 90:1730 120:2070", Trend.ROSE, 120, 0, True),
        ("0:200 100:150 200:260 300:210 400:6500", Trend.ROSE, 400, 300, True),
        ("0:1000 10:7000 30:9000 60:9100 90:8800", Trend.ROSE, 60, 0, False),
        ("10:9000 30:2000 60:1400 90:6000 150:6100", Trend.ROSE_AGAIN, 10, 60, False),
        ("10:9000 30:900 60:600 90:7000 120:5000", Trend.ROSE_AGAIN, 10, 60, False),
        ("10:9000 30:2000 60:900 90:14000", Trend.ROSE_AGAIN, 90, 60, True),
        ("0:5000 10:5200 30:4800 40:5000", Trend.STEADY, 10, None, False),
        ("0:<1000 30:<1000 365:1100", Trend.STEADY, 365, None, False),
    ],
)
def test_trend_and_peak(samples, trend, peak_day, trough_day, still_rising):
    found = outline(series(samples))
    assert (found.trend, found.peak.day, found.still_rising) == (trend, peak_day, still_rising)
    assert (found.trough and found.trough.day) == trough_day


@pytest.mark.parametrize("rate", [0.02, 0.04, 0.08])
@pytest.mark.parametrize("period", [10, 15, 20, 30, 45])
def test_a_damped_oscillation_is_a_fall_and_no_rebound(rate, period):
    days = np.arange(0, 100, 2.0)
    values = 4000 + 3800 * np.exp(-rate * days) * np.cos(2 * np.pi * days / period)
    assert outline(Series.of(days + 10, values)).trend is Trend.FELL


def test_no_noisy_fall_is_cut_short():
    cases = (simulate("held-out", seed % 3 + 1, seed) for seed in range(300))
    assert not any(outline(Series.of(case.days, case.values)).end_of_fall for case in cases)


rows = st.tuples(
    st.integers(0, 60), st.integers(-100, 25000), st.sampled_from(["", "", "", "below", "above"])
)


@given(st.lists(rows, min_size=1, max_size=14))
@settings(max_examples=300)
def test_the_landmarks_are_readings_in_time_order(rows):
    samples = Series.of(*zip(*rows, strict=True))
    found, readings = outline(samples), daily_readings(samples)
    marks = [found.peak, found.start, found.latest, found.trough, found.end_of_fall, found.before_dip]
    assert all(each in readings for each in marks if each)
    assert found.start.day <= found.peak.day <= found.latest.day
    if found.trend is Trend.ROSE_AGAIN:
        assert found.start.day < found.trough.day < found.latest.day
    if found.end_of_fall:
        assert found.start.day < found.end_of_fall.day < found.latest.day
