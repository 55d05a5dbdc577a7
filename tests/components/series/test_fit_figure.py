from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest

from dsafit.components.plotting.plot import Curve, Points, Ribbon, ZoomBox
from dsafit.components.plotting.plotly_figure import figure
from dsafit.components.plotting.style import MODEL_PENS
from dsafit.components.series.fit_figure import fit_plot, proposed_boxes, residual_plot
from dsafit.components.series.fit_file import fit_file, fit_file_name
from dsafit.components.series.forecast_figure import forecast_plot
from dsafit.data import Event
from dsafit.models import WEIGHED_MODELS, Model, Series, Settings, analyse

DAYS = np.array([-1, 2, 5, 8, 10, 11, 12, 14, 16, 18, 20, 24, 30, 40, 60.0])
VALUES = np.array([4000, 1500, 4000, 8000, 9000, 8200, 6500, 3000, 600, 20, 0, 0, 10, 0, 5.0])


@cache
def analysis():
    return analyse(
        Series.of(DAYS, VALUES, ids=[f"day {day:g}" for day in DAYS]),
        Settings(noise="constant", left_out=frozenset({"day 30"})),
    )


def layers(panel, kind):
    return {layer.name: layer for layer in panel.layers if isinstance(layer, kind)}


def test_every_sample_is_drawn_and_those_not_fitted_are_hollow():
    points = layers(fit_plot(analysis(), (Model.M3,)).main, Points)
    assert points["Not fitted"].hollow and not points["Samples"].hollow
    assert points["Not fitted"].x.tolist() == [-1, 2, 5, 8, 30]
    assert len(points["Samples"].x) == DAYS.size - 5


@pytest.mark.parametrize("model", WEIGHED_MODELS)
def test_the_curve_is_the_one_whose_nrmse_stands_beside_it(model):
    main, samples = fit_plot(analysis(), (model,)).main, analysis().samples
    (curve,) = layers(main, Curve).values()
    drawn = np.interp(samples.days, curve.x, curve.y)
    assert curve.name.startswith(model) and curve.name.endswith(f"NRMSE {samples.nrmse(drawn):.3f}")
    assert layers(main, Ribbon)["95% band"].low.min() >= 0


def test_each_inset_shows_the_samples_and_every_chosen_model():
    plot = fit_plot(analysis(), (Model.M1, Model.M2, Model.M3), proposed_boxes(analysis()))
    assert len(plot.insets) == 2
    for inset in plot.insets:
        assert [name[:2] for name in sorted(layers(inset.panel, Curve))] == ["M1", "M2", "M3"]
        days = layers(inset.panel, Points)["Samples"].x
        assert np.count_nonzero((days >= inset.panel.x.low) & (days <= inset.panel.x.high)) >= 3


@pytest.mark.parametrize("log", [False, True])
def test_plotly_accepts_the_figures_that_the_page_sends_unchecked(log):
    unit, series = "<b>", analysis().series
    plots = [
        fit_plot(analysis(), (Model.M3S,), proposed_boxes(analysis()), unit, log, 1000),
        residual_plot(analysis(), (Model.M1, Model.M2), unit),
        forecast_plot(analysis(), analysis().forecast(7), series.select(DAYS > 50), unit, log, 1000),
    ]
    for plot in plots:
        assert "&lt;b&gt;" in go.Figure(figure(plot, 400, selectable=True)).layout.yaxis.title.text


@pytest.mark.parametrize("log", [False, True])
def test_events_lie_above_the_samples_and_clear_of_each_other_and_of_the_insets(log):
    kinds = {12.0: ["IVIG", "biopsy", "rejection"], 45.0: ["biopsy"], 500.0: ["other"]}
    events = tuple(Event(day, kind, "") for day in kinds for kind in kinds[day])
    plot = fit_plot(analysis(), (Model.M3,), proposed_boxes(analysis()), log=log, events=events)
    main, points = plot.main, layers(plot.main, Points)
    assert "Other event" not in points
    heights = {points[name].y[0] for name in ("IVIG", "Biopsy", "Rejection")}
    assert len(heights) == 3 and VALUES.max() < min(heights) and max(heights) < main.y.high
    lines = [each for each in main.layers if isinstance(each, Curve) and not each.name]
    assert {day for line in lines for day in line.x[line.y == main.y.low]} == {12, 45}
    assert len(plot.insets) == 2
    for frame in (inset.panel.frame for inset in plot.insets):
        assert not any(frame.left < x < frame.right for x in main.x.fraction([12, 45]) * main.frame.right)


def test_a_saved_figure_and_its_name_say_whose_it_is_in_plain_text():
    key, unit = ("../$a$", "<b>A*02:01"), "µg/ml"
    drawing = fit_file(
        fit_plot(analysis(), (Model.M1,), unit=unit), key, unit, "svg", synthetic=False
    ).decode()
    assert "Patient ../$a$ · &lt;b&gt;A*02:01 (µg/ml)" in drawing and "Synthetic" not in drawing
    assert fit_file_name(key, unit, "svg", synthetic=False) == "fit-_a_-_b_A_02_01-µg_ml.svg"


def test_no_two_models_differ_by_colour_alone():
    assert len({MODEL_PENS[name].dashes for name in WEIGHED_MODELS}) == len(WEIGHED_MODELS)


def test_a_rise_has_no_curve_or_proposed_box_and_an_empty_box_still_has_its_inset():
    rise = analyse(Series.of([0, 30, 60, 90, 120], [1000, 1500, 2200, 3300, 5000]))
    plot = fit_plot(rise, (), (ZoomBox(5, 20, 3000, 4000),))
    assert proposed_boxes(rise) == () and layers(plot.main, Points)["Samples"].x.size == 5
    assert {trace["xaxis"] for trace in figure(plot, 400)["data"]} == {"x", "x2"}
