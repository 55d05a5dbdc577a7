from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest

from dsafit.components.plotting.plot import Curve, Points, Ribbon
from dsafit.components.plotting.plotly_figure import figure
from dsafit.components.plotting.style import MODEL_PENS
from dsafit.components.series.fit_figure import fit_plot, proposed_boxes, residual_plot
from dsafit.components.series.forecast_figure import forecast_plot
from dsafit.models import MODEL_NAMES, Series, Settings, analyse

DAYS = np.array([-1, 2, 5, 8, 10, 11, 12, 14, 16, 18, 20, 24, 30, 40, 60.0])
VALUES = np.array([4000, 1500, 4000, 8000, 9000, 8200, 6500, 3000, 600, 20, 0, 0, 10, 0, 5.0])


@cache
def analysis():
    return analyse(Series.of(DAYS, VALUES), Settings(noise="constant", left_out=frozenset({(30.0, 10.0)})))


def layers(panel, kind):
    return {layer.name: layer for layer in panel.layers if isinstance(layer, kind)}


def test_every_sample_is_drawn_and_those_not_fitted_are_hollow():
    points = layers(fit_plot(analysis(), ("M3",)).main, Points)
    assert points["Not fitted"].hollow and not points["Samples"].hollow
    assert points["Not fitted"].x.tolist() == [-1, 2, 5, 8, 30]
    assert len(points["Samples"].x) == DAYS.size - 5


def test_the_curve_is_the_fit_and_has_its_nrmse_beside_it():
    fit = analysis().fits["M2"]
    curve = layers(fit_plot(analysis(), ("M2",)).main, Curve)[f"M2: NRMSE {fit.nrmse:.3f}"]
    np.testing.assert_allclose(curve.y, fit.predict(curve.x).clip(0))


@pytest.mark.parametrize("model", MODEL_NAMES)
def test_nothing_is_drawn_below_zero(model):
    assert analysis().fits["M1"].fitted.min() < 0
    main = fit_plot(analysis(), (model,)).main
    (curve,), (band,) = layers(main, Curve).values(), layers(main, Ribbon).values()
    assert min(curve.y.min(), band.low.min()) >= 0


def test_each_inset_shows_the_samples_and_every_chosen_model():
    plot = fit_plot(analysis(), ("M1", "M2", "M3"), proposed_boxes(analysis()))
    assert len(plot.insets) == 2
    for inset in plot.insets:
        assert [name[:2] for name in sorted(layers(inset.panel, Curve))] == ["M1", "M2", "M3"]
        days = layers(inset.panel, Points)["Samples"].x
        assert np.count_nonzero((days >= inset.panel.x.low) & (days <= inset.panel.x.high)) >= 3


@pytest.mark.parametrize("log", [False, True])
def test_plotly_accepts_the_figures_that_the_page_sends_unchecked(log):
    unit, series = "<b>", analysis().series
    plots = [
        fit_plot(analysis(), ("M3S",), proposed_boxes(analysis()), unit, log, 1000),
        residual_plot(analysis(), ("M1", "M2"), unit),
        forecast_plot(analysis(), analysis().forecast(7), series.select(DAYS > 50), unit, log, 1000),
    ]
    for plot in plots:
        assert "&lt;b&gt;" in go.Figure(figure(plot, 400, selectable=True)).layout.yaxis.title.text


def test_no_two_models_differ_by_colour_alone():
    assert len({MODEL_PENS[name].dashes for name in MODEL_NAMES}) == len(MODEL_NAMES)
