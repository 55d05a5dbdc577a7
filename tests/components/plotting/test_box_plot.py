import numpy as np
import pytest
from matplotlib.cbook import boxplot_stats

from dsafit.components.plotting.box_plot import MOST_POINTS, Box, box_plot
from dsafit.components.plotting.sheet import shortened
from dsafit.components.plotting.style import BLUE


@pytest.mark.parametrize("size", [1, 9, 5000])
def test_a_box_is_tukeys_and_its_points_reach_both_extremes(size):
    values = np.random.default_rng(0).standard_t(2, size)
    fill, outline, points, median = box_plot([Box("a", values, BLUE)], "", "").main.layers
    (expected,) = boxplot_stats(values)
    drawn = [outline.y.min(), fill.low[0], median.y[0], fill.high[0], outline.y.max()]
    assert drawn == pytest.approx([expected[name] for name in ("whislo", "q1", "med", "q3", "whishi")])
    assert (points.y.size, points.y.min(), points.y.max()) == (
        min(size, MOST_POINTS),
        values.min(),
        values.max(),
    )


def test_a_group_with_no_values_keeps_its_place_and_each_point_its_name():
    boxes = [Box("none", np.array([]), BLUE), Box("two", np.array([9.0, 1.0]), BLUE, names=["p", "q"])]
    panel = box_plot(boxes, "", "").main
    assert panel.x.ticks(5) == {0: "none", 1: "two"}
    assert panel.layers[2].notes == ("q: 1", "p: 9")


def test_long_names_keep_their_ends():
    assert [shortened(f"Standard care {arm}", 9) for arm in "AB"] == ["Stan…re A", "Stan…re B"]
