import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsafit.models import ABOVE, BELOW, Course, Direction, Reading, Series, history
from dsafit.models.readings import change
from tests.support.series import series


@pytest.mark.parametrize(
    ("samples", "course", "rising"),
    [
        ("1:400 10:700 26:500 34:900", Course.NO_RESPONSE, False),
        ("-5:6000 1:<500 10:<500 26:<500", Course.NO_RESPONSE, False),
        ("1:<2000 10:<2000 26:<2000", Course.NO_RESPONSE, False),
        ("0:3000 4:300 13:800 40:700", Course.FAST_MODULATION, False),  # positive only before the dip
        ("0:1500 30:1850 60:2280 90:2800 120:3450", Course.RISE_TO_SUSTAINED, True),
        ("0:4000 10:10000 20:3000 60:800 90:4000 365:4000 730:4000", Course.FAST_MODULATION, False),
        ("1:900 10:1050 26:950", Course.NO_RESPONSE, False),
        ("1:2000 10:8000 26:1500 34:900", Course.FAST_MODULATION, False),
        ("1:2000 10:8000 26:1500", Course.FAST_MODULATION, False),
        ("1:2000 10:8000 26:0", Course.FAST_MODULATION, False),
        ("1:>20000 10:>20000 30:>20000 38:6000", Course.FAST_MODULATION, False),
        ("1:2000 10:8000 26:5500 34:3500", Course.SLOW_MODULATION, False),
        ("1:1300 10:1400 26:1200 50:800", Course.SLOW_MODULATION, False),
        ("1:1200 10:7000 26:8000 34:7600", Course.RISE_TO_SUSTAINED, False),
        ("1:<500 10:7000 26:7400", Course.RISE_TO_SUSTAINED, False),
        ("-1:8000 13:9000 50:900 200:8000 300:8100", Course.RISE_TO_SUSTAINED, False),
        ("-1:8000 4:3000 10:7000 26:8500 34:8000", Course.SUSTAINED, False),
        ("1:9000 10:10000 26:7000 60:6000", Course.SUSTAINED, False),
        ("1:>20000 10:>20000 26:>20000", Course.SUSTAINED, False),
        ("1:5000 10:5200 26:5100 34:7500", Course.SUSTAINED, True),
        ("-9:8000 -1:4000", Course.TOO_EARLY, False),
        ("10:9000 90:900", Course.TOO_EARLY, False),
        ("0:8000 2:4000 4:2500", Course.TOO_EARLY, False),  # the dip is no modulation
        ("1:2000 4:1500 10:7000", Course.TOO_EARLY, True),
        ("1:5000 5:6000 20:9000 24:6000", Course.TOO_EARLY, False),
        ("1:2000 12:8000 30:1500 70:1200 90:5000", Course.TOO_EARLY, True),
        ("1:2000 12:9000 20:2000 70:1200 90:2500", Course.FAST_MODULATION, True),
        ("1:900 12:9000 20:2000 70:300 90:800", Course.FAST_MODULATION, False),  # a rise under the cut-off
        ("30:3000 34:3400 38:3800 42:4300", Course.TOO_EARLY, True),  # small steps add up
        ("10:9000 20:3000 40:1500 70:1800 100:2150 130:2600 160:3100", Course.FAST_MODULATION, True),
    ],
)
def test_course_and_rise(samples, course, rising):
    found = history(series(samples), 1000)
    assert (found.course, found.rise is not None) == (course, rising)


@pytest.mark.parametrize(
    ("earlier", "later", "direction", "at_least"),
    [
        ((4000, 0), (5000, 0), Direction.WITHIN_NOISE, False),
        ((4000, 0), (5001, 0), Direction.UP, False),
        ((4000, 0), (2999, 0), Direction.DOWN, False),
        ((300, 0), (900, 0), Direction.NEGATIVE, False),
        ((500, BELOW), (3000, 0), Direction.UP, True),
        ((20000, ABOVE), (500, BELOW), Direction.DOWN, True),
        ((20000, ABOVE), (20000, ABOVE), Direction.UNKNOWN, True),
        ((10000, ABOVE), (15000, 0), Direction.UNKNOWN, True),
        ((15000, 0), (10000, ABOVE), Direction.UNKNOWN, True),
        ((0, 0), (3000, 0), Direction.UP, False),
    ],
)
def test_a_change_claims_only_what_noise_and_limits_allow(earlier, later, direction, at_least):
    found = change(Reading(1, *earlier), Reading(2, *later), 1000)
    assert (found.direction, found.at_least) == (direction, at_least)


def test_replicates_are_averaged_and_samples_left_out_do_not_count():
    found = history(series("1:2000 10:7000 10:9000 26:2000 34:19000"), 1000, {"34:19000"})
    assert found.peak == Reading(10, 8000)
    assert found.latest == Reading(26, 2000)
    assert found.since_peak.share == -0.75


samples = st.lists(
    st.tuples(
        st.integers(-10, 120), st.integers(-100, 25000), st.sampled_from(["", "", "", "below", "above"])
    ),
    min_size=1,
    max_size=12,
)


@given(samples)
def test_units_and_row_order_do_not_matter(rows):
    days, values, limits = zip(*rows, strict=True)
    found = history(Series.of(days, values, limits), 1000)
    scaled = history(Series.of(days[::-1], [value / 64 for value in values[::-1]], limits[::-1]), 1000 / 64)
    assert (found.course, bool(found.rise)) == (scaled.course, bool(scaled.rise))


@given(samples)
def test_modulation_is_never_said_of_a_positive_antibody_above_half_its_peak(rows):
    found = history(Series.of(*zip(*rows, strict=True)), 1000)
    still_high = found.peak and found.latest.reaches(1000) and found.latest.value > found.peak.value / 2
    assert not (still_high and found.course in (Course.FAST_MODULATION, Course.SLOW_MODULATION))
