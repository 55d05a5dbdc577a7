import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsafit.components.plotting.zoom import propose, tidy_box
from dsafit.models import Series


def test_boxes_go_where_samples_cluster_and_the_models_disagree():
    days = np.array([0, 10, 19, 20, 21, 22, 30, 40, 41, 42, 43, 50, 59, 60, 61, 62, 80, 100.0])
    curve = 9000 * np.exp(-days / 12)
    other = curve + 400 * (((days > 18) & (days < 23)) | ((days > 58) & (days < 63)))
    first, second = propose(Series.of(days, curve), [curve, other])
    assert 18 < first.first_day < 20 < 21 < first.last_day < 23
    assert 58 < second.first_day < 60 < 61 < second.last_day < 63


@given(
    size=st.sampled_from([4, 5, 6, 9, 30, 2500]),
    scale=st.sampled_from([1e-9, 1, -1e5]),
    seed=st.integers(0, 999),
)
def test_two_separate_boxes_each_hold_the_samples_of_their_days(size, scale, seed):
    random = np.random.default_rng(seed)
    days = np.cumsum(random.integers(1, 9, size))
    samples = Series.of(days, scale * (np.exp(-days / 30) + 0.1 * random.random(size)))
    first, second = propose(samples, [scale * np.exp(-days / 30), scale * np.exp(-days / 25)])
    assert first.last_day <= second.first_day + 0.03 * (second.last_day - first.first_day)
    for box in first, second:
        on_its_days = samples.values[(days >= box.first_day) & (days <= box.last_day)]
        assert np.count_nonzero((on_its_days > box.low) & (on_its_days < box.high)) >= 2


def test_nothing_is_proposed_where_there_is_nothing_to_magnify():
    assert propose(Series.of(range(9), [5] * 9), [np.full(9, 5.0)]) == ()
    assert propose(Series.of(range(3), [9, 4, 2]), []) == ()


def test_a_dragged_box_is_ordered_and_rounded_outwards():
    assert tidy_box((31.26, 18.34), (3012.7, 1204.2)) == (18.3, 31.3, 1200, 3020)
    with pytest.raises(ValueError, match="width"):
        tidy_box((3, 3), (1, 2))
