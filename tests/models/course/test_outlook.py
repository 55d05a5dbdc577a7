import numpy as np
import pytest

from dsafit.models import Series, Settings, outlook_of

DAYS = np.array([10.0, 12, 14, 17, 21, 25, 28, 35, 42, 49, 56])
FALL = (900 + 8000 * np.exp(-0.15 * (DAYS - 10))) * np.random.default_rng(1).normal(1, 0.04, DAYS.size)


@pytest.mark.parametrize(
    ("newest", "limit", "flagged"),
    [(900, "", False), (200, "", False), (4000, "", True), (4000, "below", False)],
)
def test_only_a_sample_above_the_forecast_is_flagged(newest, limit, flagged):
    found = outlook_of(Series.of([*DAYS, 63], [*FALL, newest], [""] * DAYS.size + [limit]), Settings())
    assert found.above_forecast == flagged
    assert found.expected.low < 900 < found.expected.high < 2000  # the newest has no say in its own forecast


def test_three_earlier_samples_forecast_nothing():
    found = outlook_of(Series.of(DAYS[:4], [9000, 6000, 4000, 20000]), Settings())
    assert (found.expected, found.above_forecast) == (None, False)
