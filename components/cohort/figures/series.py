"""Single series within a cohort: the thesis's Fig. 4.3, and the gallery's small plots."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from dsafit import data
from dsafit.components.cohort.study import Study
from dsafit.components.plotting.insets import LABELS_LEFT
from dsafit.components.plotting.layers import curve_days, sample_points, value_axis
from dsafit.components.plotting.plot import Curve, Inset, Layer, Panel, Plot, ZoomBox, axis_around
from dsafit.components.plotting.sheet import Sheet, Tile, narrow
from dsafit.components.plotting.style import MODEL_PENS
from dsafit.components.series.fit_figure import fit_plot, proposed_boxes
from dsafit.data import SeriesKey
from dsafit.models import Model
from dsafit.models.cohort import Summary, least_squares_of, lowest_error

MOST_TYPICAL = 8
Choice = tuple[SeriesKey, tuple[ZoomBox, ...] | None]  # a series, and its zoom boxes if the user set them


def typical_series(study: Study) -> list[SeriesKey]:
    """Four series, evenly spread over the ranking by M3's gain, so that none is picked for its looks."""
    if study.dataset.synthetic and (
        cases := [key for key in data.DEMO_CASES.values() if key in study.included]
    ):
        return cases
    gains = {
        key: s.nrmse[Model.M2] - s.nrmse[Model.M3] for key, s in study.included.items() if Model.M3 in s.nrmse
    }
    ranked = sorted(gains, key=gains.__getitem__, reverse=True) or list(study.included)
    return list(dict.fromkeys(ranked[len(ranked) * eighth // 8] for eighth in (1, 3, 5, 7) if ranked))


def typical_choices(
    study: Study, picked: Sequence[SeriesKey] | None, boxes: Mapping[SeriesKey, tuple[ZoomBox, ...]]
) -> tuple[Choice, ...]:
    """Those that the user `picked` and the study holds; with None, those proposed."""
    keys = typical_series(study) if picked is None else [key for key in picked if key in study.included]
    return tuple((key, boxes.get(key)) for key in keys[:MOST_TYPICAL])


def fits_sheet(study: Study, chosen: Sequence[Choice]) -> Sheet:
    """Least-squares curves, so that each NRMSE is the one in the table."""
    tiles = []
    for key, boxes in chosen:
        own = study.included[key].analysis
        analysis = least_squares_of(own)
        boxes = proposed_boxes(own) if boxes is None else boxes
        plot = fit_plot(analysis, tuple(analysis.fits), boxes, study.dataset.unit)
        layers = tuple(_briefly_named(layer) for layer in plot.main.layers)
        plot = replace(plot, main=replace(plot.main, layers=layers), insets=tuple(map(_slimmed, plot.insets)))
        tiles.append(Tile(", ".join(key), plot))
    footnote = "Least-squares fits, each with its NRMSE. Hollow samples are outside the window."
    return Sheet("Typical fits", tuple(tiles), 2, 3.0, footnote)


def _slimmed(inset: Inset) -> Inset:
    """On half a page, an inset's tick labels take twice the share of the width."""
    panel, tie = inset.panel, inset.tie
    frame = panel.frame._replace(left=panel.frame.left + LABELS_LEFT)
    if tie and tie[2] == panel.frame.left:
        tie = (tie[0], tie[1], frame.left, tie[3])
    return replace(inset, panel=replace(panel, x=narrow(panel.x, 4), frame=frame), tie=tie)


def _briefly_named(layer: Layer) -> Layer:
    """Half a page has room for one line of legend: each model with its NRMSE."""
    return replace(layer, name=layer.name.replace(" NRMSE", "") if isinstance(layer, Curve) else "")


def shown_model(summary: Summary) -> Model:
    """The recommended one; before the evidence is weighed, the one with the lowest NRMSE."""
    return summary.recommended or (
        lowest_error(summary.nrmse) if Model.M3 in summary.nrmse else max(summary.nrmse)
    )


def small_plot(summary: Summary) -> Plot:
    analysis, model = summary.analysis, shown_model(summary)
    samples, pen = analysis.samples, MODEL_PENS[model]._replace(width=1.8)
    if model in analysis.fits:
        days = curve_days(samples)
        curve = Curve("", days, analysis.curve(model, days), pen)
    else:
        curve = Curve("", samples.days, np.asarray(summary.recommended_curve), pen)
    points = [replace(each, name="", size=0.65 * each.size) for each in sample_points(samples, "")]
    x, y = axis_around("", samples.days, margin=0.03), value_axis("", samples.values, [curve], log=False)
    return Plot(
        Panel(narrow(x), narrow(y), (curve, *points)), f"The fitted samples by day, with the curve of {model}"
    )
