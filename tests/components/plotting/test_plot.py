import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsafit.components.plotting.plot import Axis, axis_around


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis("", -400, 9600), ["0", "2,000", "4,000", "6,000", "8,000"]),
        (Axis("", 0.05, 0.35), ["0.1", "0.2", "0.3"]),
        (Axis("", 400, 9000, log=True), ["500", "1,000", "2,000", "5,000"]),
        (Axis("", 0.5e-9, 2e-6, log=True), ["1×10⁻⁹", "1×10⁻⁸", "1×10⁻⁷", "1×10⁻⁶"]),
    ],
)
def test_ticks_are_round(axis, labels):
    assert list(axis.ticks(5).values()) == labels


@given(st.lists(st.integers(-9999, 9999), min_size=1), st.sampled_from([1e-12, 1, 1e9]), st.booleans())
def test_an_axis_holds_all_that_it_can_show_and_has_distinct_labels(steps, scale, log):
    values = [step * scale for step in steps]
    axis = axis_around("", values, log=log)
    assert all(axis.low < value < axis.high for value in values if value > 0 or not axis.log)
    labels = list(axis.ticks(8).values())
    assert 2 <= len(set(labels)) == len(labels) <= 8
