from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from dsafit.models import Series, fit

DAYS = np.array([0, 1.5, 3, 5, 8, 12, 20, 30])
FALL = 900 + 8000 * 0.5 ** (DAYS / 4)
TRANSPLANT = pd.Timestamp("2024-02-27")
DATES = TRANSPLANT + pd.to_timedelta(DAYS, unit="D")


@pytest.mark.parametrize(
    "durations",
    [
        DATES - TRANSPLANT,
        pd.Series(DATES) - TRANSPLANT,
        (DATES - TRANSPLANT).to_numpy().astype("timedelta64[h]"),
        [timedelta(day) for day in DAYS],
        list(DATES - TRANSPLANT),
    ],
)
def test_durations_are_counted_in_days(durations):
    result = fit(durations, FALL, 1)
    assert result.time_to_halve == pytest.approx(4, rel=1e-5)
    assert result.predict(durations) == pytest.approx(FALL)


@pytest.mark.parametrize("dates", [DATES, DATES.date, DATES.tz_localize("UTC"), DATES.to_numpy()])
def test_dates_are_refused_with_the_remedy(dates):
    with pytest.raises(ValueError, match="subtract the transplant date"):
        fit(dates, FALL, 1)


def test_durations_are_no_values():
    with pytest.raises(ValueError, match="values must be numbers"):
        fit(DAYS, DATES - TRANSPLANT, 1)


@pytest.mark.parametrize("hidden", [99999, np.nan])
def test_masked_samples_are_dropped(hidden):
    values = np.ma.masked_array(np.where(DAYS == 5, hidden, FALL), DAYS == 5)
    assert fit(DAYS, values, 1).time_to_halve == pytest.approx(4, rel=1e-5)
    masked_day = Series.of(np.ma.masked_equal(DAYS, 5), FALL, ids=list("abcdefgh"))
    assert "".join(masked_day.sample_ids) == "abcefgh"
    with pytest.raises(ValueError, match="masked"):
        fit(DAYS, FALL, 1).predict(np.ma.masked_equal(DAYS, 5))


def test_ids_stay_with_their_samples():
    samples = Series.of([5, 1, 1], [10, 30, 20], ids=["late", "high", "low"])
    assert samples.sample_ids == ["low", "high", "late"]
    assert samples.without({"high"}).values.tolist() == [20, 10]
