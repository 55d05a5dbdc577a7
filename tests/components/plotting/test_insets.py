"""Insets never hide a sample, a curve, a box or each other."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsafit.components.plotting import insets
from dsafit.components.plotting.plot import WHOLE, Curve, Frame, Panel, Points, ZoomBox, axis_around
from dsafit.components.plotting.style import GUIDE_PEN, INK

SHAPES = {
    "fall": lambda t, random: np.exp(-8 * t),
    "rise": lambda t, random: 1 - np.exp(-8 * t),
    "hump": lambda t, random: np.exp(-(((t - 0.5) / 0.2) ** 2)),
    "valley": lambda t, random: np.abs(t - 0.5),
    "wave": lambda t, random: np.cos(30 * t) * np.exp(-t),
    "flat": lambda t, random: np.ones_like(t),
    "scatter": lambda t, random: random.random(t.size),
}


def panel_of(days, values, log=False):
    layers = (Curve("", days, values, GUIDE_PEN), Points("", days, values, INK))
    return Panel(axis_around("", days), axis_around("", values, log=log), layers)


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def with_labels(frame):
    left, right, bottom, top = frame
    return Frame(left - insets.LABELS_LEFT, right, bottom - insets.LABELS_BELOW, top + insets.NUMBER_ROOM)


@settings(max_examples=150)
@given(
    shape=st.sampled_from(list(SHAPES)),
    size=st.sampled_from([2, 6, 25, 400]),
    scale=st.sampled_from([1e-9, 1.0, 2e4, -30.0]),
    log=st.booleans(),
    count=st.integers(1, insets.MOST_BOXES),
    seed=st.integers(0, 10**6),
)
def test_insets_hide_nothing(shape, size, scale, log, count, seed):
    random = np.random.default_rng(seed)
    days = np.sort(random.random(size))
    values = scale * (SHAPES[shape](days, random) + 0.02)
    panel = panel_of(100 * days, values, log)
    corners = random.uniform(-0.2, 1, (count, 2))
    boxes = [
        ZoomBox(panel.x.value(x), panel.x.value(x + 0.15), panel.y.value(y), panel.y.value(y + 0.2))
        for x, y in corners
    ]

    main, placed = insets.place(panel, boxes)

    assert [inset.number for inset in placed] == list(range(1, count + 1))
    along = np.linspace(0, size - 1, 20 * size - 19)  # the samples, and the curve between them
    x = np.interp(along, np.arange(size), main.x.fraction(100 * days)) * main.frame.right
    y = np.interp(along, np.arange(size), main.y.fraction(values))
    slots = [with_labels(inset.panel.frame) for inset in placed]
    for slot, inset, box in zip(slots, placed, boxes, strict=True):
        assert min(slot) >= -1e-9 and max(slot) <= 1 + 1e-9
        assert not ((x > slot.left) & (x < slot.right) & (y > slot.bottom) & (y < slot.top)).any()
        assert not any(other.outline and overlap(slot, other.outline) for other in placed)
        assert (inset.panel.x.low, inset.panel.x.high, inset.panel.y.low, inset.panel.y.high) == box
    assert not any(overlap(a, b) for a, b in combinations(slots, 2))


def test_a_fall_keeps_its_full_width_and_gets_a_row_of_insets_in_the_order_of_the_boxes():
    days = np.linspace(0, 100, 30)
    boxes = [ZoomBox(60, 70, 0, 0.05), ZoomBox(20, 30, 0.05, 0.2)]
    main, (late, early) = insets.place(panel_of(days, np.exp(-days / 10)), boxes)
    assert main.frame == WHOLE
    assert early.panel.frame.right < late.panel.frame.left
    assert early.panel.frame.top == late.panel.frame.top
    assert early.tie and late.tie


def test_a_boxs_number_avoids_the_samples():
    panel = panel_of(np.array([0, 29.5, 100]), np.array([1, 0.52, 0]))
    _, (inset,) = insets.place(panel, [ZoomBox(20, 30, 0.3, 0.5)])
    assert inset.tags[1] == (inset.outline.left, inset.outline.top, "left", "bottom")


def test_a_full_plot_makes_room_beside_itself():
    days = np.arange(300.0)
    main, (inset,) = insets.place(panel_of(days, (-1) ** days), [ZoomBox(10, 20, -1, 1)])
    assert main.frame.right < inset.panel.frame.left


@pytest.mark.parametrize("box", [ZoomBox(1, 2, -5, 3), ZoomBox(1, 2, -5, -1)])
def test_a_box_that_reaches_below_zero_survives_a_log_axis(box):
    _, (inset,) = insets.place(panel_of(np.arange(5.0), np.array([9.0, 4, 2, 1, 1]), log=True), [box])
    assert inset.panel.y.high == box.high
    assert inset.panel.y.ticks(4)
