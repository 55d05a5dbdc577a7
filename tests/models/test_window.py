import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsafit.models import Series, Settings, Verdict
from dsafit.models.window import choose_window
from tests.support.series import series

COURSE = "-1:12000 1:9500 4:2000 8:6000 13:9000 16:5000 22:2500 34:1200 60:900"
RISE = (Verdict.NO_FALL, Verdict.RISING)


def window(text, treatments=(), **settings):
    samples = series(text, treatments)
    chosen = choose_window(samples, Settings(**settings))
    return samples.days[chosen.used].tolist(), chosen.verdicts


@pytest.mark.parametrize(
    ("samples", "ends", "verdicts"),
    [
        (COURSE, (13, 60), ()),
        ("-1:12000 0:9000 3:6000 7:3000 20:1000", (0, 20), ()),
        ("10:5000 13:9000 16:5000 22:2500 34:1200", (13, 34), ()),
        ("1:1000 4:9000 6:5000 8:6500 15:3000 30:1000", (4, 30), ()),
        ("0:1500 3:2500 6:4000 9:8000 12:14000 20:2000", (12, 20), ()),
        ("9:>20000 11:>20000 13:>20000 16:9000 22:4000", (13, 22), ()),
        ("0:5000 3:4900 10:5200 20:5100 30:4800 40:5000", (0, 40), (Verdict.NO_FALL,)),
        ("0:3000 3:1000 10:4000 20:8000 30:9000 40:9100", (40, 40), RISE),
        (f"{COURSE} 75:4000 90:11000", (13, 60), (Verdict.RISING_AGAIN,)),
        (f"{COURSE} 75:1000 90:2200", (13, 90), (Verdict.RISING_AGAIN,)),
        (f"{COURSE} 75:1000 90:1300", (13, 90), ()),
        (f"{COURSE} 70:3500 80:1500 90:900", (13, 90), ()),
    ],
    ids=[
        *("dip and rebound", "no dip", "late start", "early peak", "late peak", "saturated", "flat"),
        *("rising", "late rebound", "small late rise", "low noise", "late wave"),
    ],
)
def test_the_window_runs_from_the_peak_to_the_end_of_the_fall(samples, ends, verdicts):
    days = [day for day in series(samples).days if ends[0] <= day <= ends[1]]
    assert window(samples) == (days, verdicts)


def test_the_user_can_move_the_window_and_leave_samples_out():
    assert window(COURSE, start="first")[0] == series(COURSE).days.tolist()
    assert window(COURSE, first_day=8, last_day=22, left_out=frozenset({"16:5000"}))[0] == [8, 13, 22]
    assert window(COURSE, left_out=frozenset({"13:9000"}))[0][0] == 8


def test_a_rise_is_fitted_when_asked_for_and_keeps_its_verdict():
    assert window("3:1000 10:4000 20:8000 30:9000", first_day=3) == ([3, 10, 20, 30], RISE)
    days, verdicts = window(f"{COURSE} 75:4000 90:11000", last_day=90)
    assert (days[0], days[-1], verdicts) == (13, 90, (Verdict.RISING_AGAIN,))


def test_a_rise_after_the_windows_end_still_counts():
    assert window(f"{COURSE} 75:14000 90:3000 120:900", first_day=13, last_day=60)[1] == (
        Verdict.RISING_AGAIN,
    )


@given(st.lists(st.integers(0, 20000), min_size=2, max_size=12), st.integers(0, 40))
def test_moving_the_end_never_moves_the_start(values, last_day):
    samples = Series.of(range(0, 3 * len(values), 3), values)
    whole, ended = (
        samples.days[choose_window(samples, Settings(last_day=end)).used] for end in (None, last_day)
    )
    assert ended.tolist()[:1] == ([whole[0]] if whole[0] <= last_day else [])


def test_the_window_can_start_after_the_last_treatment():
    exchanges = (-3, 14, 16, 70)  # the last is planned
    assert window(COURSE, exchanges)[1] == (Verdict.TREATED,)
    assert window(COURSE, exchanges, start="after-treatment") == ([22, 34, 60], ())
    assert window(COURSE, (-3, 2), start="after-treatment") == window(COURSE)


def test_samples_before_the_transplant_alone_give_no_window():
    assert window("-9:100 -2:200") == ([], ())
