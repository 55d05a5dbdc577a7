import numpy as np
import pytest

from dsafit.models import Series, Settings, analyse

DAYS = np.arange(13.0, 27.0)


def truth(days):
    return 500 + 9000 * np.exp(-0.12 * (days - 13))


@pytest.fixture(scope="module")
def analysis():
    values = truth(DAYS) * (1 + 0.03 * np.random.default_rng(1).standard_normal(DAYS.size))
    return analyse(Series.of(DAYS, values), Settings(start="first"))


def test_the_fan_holds_the_truth_on_each_whole_day(analysis):
    fan = analysis.forecast(28)
    assert fan.days.tolist() == list(range(27, 55))
    assert (np.diff([fan.low, fan.inner_low, fan.median, fan.inner_high, fan.high], axis=0) > 0).all()
    assert ((fan.low < truth(fan.days)) & (truth(fan.days) < fan.high)).all()
    assert fan.median[0] == pytest.approx(truth(27), rel=0.08)


def test_a_longer_horizon_leaves_earlier_days_alone(analysis):
    assert analysis.forecast(60).high[:7] == pytest.approx(analysis.forecast(7).high, rel=1e-6)


def test_chances_agree_with_the_fan(analysis):
    fan = analysis.forecast(28)
    assert fan.chance_below(fan.median[9], fan.days[9]) == pytest.approx(0.5, abs=0.01)
    assert fan.surprise(fan.days[9], fan.high[9]) == pytest.approx(1.96, abs=0.05)
    crossing = fan.crossing_day(2000)
    assert crossing.day.low <= 28 <= crossing.day.high
    assert fan.crossing_day(10).day is None


@pytest.mark.parametrize("horizon", [0, 10**6])
def test_an_impossible_horizon_is_refused(analysis, horizon):
    with pytest.raises(ValueError, match="horizon"):
        analysis.forecast(horizon)
