import pytest

from dsafit.models import Series, Settings, Verdict
from dsafit.models.window import choose_window

COURSE = {-1: 12000, 1: 9500, 4: 2000, 8: 6000, 13: 9000, 16: 5000, 22: 2500, 34: 1200, 60: 900}


def window(samples, limits=None, **settings):
    series = Series.of(list(samples), list(samples.values()), limits)
    chosen = choose_window(series, Settings(**settings))
    return series.days[chosen.used].tolist(), chosen.verdicts


@pytest.mark.parametrize(
    ("samples", "first_day", "verdicts"),
    [
        (COURSE, 13, ()),
        ({-1: 12000, 0: 9000, 3: 6000, 7: 3000, 20: 1000}, 0, ()),
        ({10: 5000, 13: 9000, 16: 5000, 22: 2500, 34: 1200}, 13, ()),
        ({1: 1000, 4: 9000, 6: 5000, 8: 6500, 15: 3000, 30: 1000}, 4, ()),
        ({0: 5000, 3: 4900, 10: 5200, 20: 5100, 30: 4800, 40: 5000}, 0, (Verdict.NO_FALL,)),
        ({0: 3000, 3: 1000, 10: 4000, 20: 8000, 30: 9000, 40: 9100}, 3, (Verdict.NO_FALL,)),
        (COURSE | {75: 4000, 90: 11000}, 13, (Verdict.RISING_AGAIN,)),
        (COURSE | {75: 1000, 90: 1300}, 13, ()),
        (COURSE | {70: 3500, 80: 1500, 90: 900}, 13, ()),
    ],
    ids=[
        "dip and rebound",
        "no dip",
        "late start",
        "early peak",
        "flat",
        "rising",
        "late rise",
        "low noise",
        "late wave",
    ],
)
def test_the_window_starts_at_the_peak_and_runs_to_the_end(samples, first_day, verdicts):
    assert window(samples) == ([day for day in samples if day >= first_day], verdicts)


def test_a_plateau_of_upper_limits_ends_at_the_peak():
    samples = {9: 20000, 11: 20000, 13: 20000, 16: 9000, 22: 4000, 30: 2000}
    assert window(samples, ["above"] * 3 + [""] * 3)[0][0] == 13


def test_the_user_can_move_the_window_and_leave_samples_out():
    assert window(COURSE, start="first")[0] == list(COURSE)
    assert window(COURSE, first_day=8, last_day=22, left_out=frozenset({(16, 5000)}))[0] == [8, 13, 22]
    assert window(COURSE, left_out=frozenset({(13, 9000)}))[0][0] == 8


def test_samples_before_the_transplant_alone_give_no_window():
    assert window({-9: 100, -2: 200}) == ([], ())
