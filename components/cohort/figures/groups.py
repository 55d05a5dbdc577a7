"""Groups side by side: each quantity, the phase portraits and the roots."""

from itertools import cycle

import numpy as np

from dsafit.components.cohort import group_findings
from dsafit.components.cohort.findings import p_equals
from dsafit.components.cohort.study import Groups, Study
from dsafit.components.plotting.box_plot import MOST_POINTS, Box, box_plot
from dsafit.components.plotting.plot import Curve, Layer, Marker, Panel, Plot, Points, axis_around
from dsafit.components.plotting.sheet import Sheet, Tile, narrow, shortened
from dsafit.components.plotting.style import BLUE, GREEN, GREY, GUIDE_PEN, INK, ORANGE, PURPLE, VERMILION, Pen
from dsafit.components.shared.numbers import number
from dsafit.data import SeriesKey
from dsafit.models import Fit, Floats, Model

MOST_PORTRAITS = 30  # in one group
_COLOURS = (VERMILION, BLUE, GREEN, PURPLE, ORANGE, GREY)
_MARKERS: tuple[Marker, ...] = ("circle", "diamond", "square", "above", "cross")  # five, so no pair repeats


def _looks(groups: Groups) -> dict[str, tuple[str, Marker]]:
    return dict(zip(groups.comparison.patients, zip(cycle(_COLOURS), cycle(_MARKERS)), strict=False))


def quantities_sheet(groups: Groups, unit: str) -> Sheet:
    looks, tiles = _looks(groups), []
    columns = 3 if len(looks) <= 3 else 2 if len(looks) <= 6 else 1
    room = 84 // columns // len(looks)
    for found in groups.comparison.quantities:
        boxes = [
            Box(shortened(group, room), np.array(list(own.values())), *looks[group], list(own))
            for group, own in found.medians.items()
        ]
        if not any(box.values.size for box in boxes):
            continue
        name, test = group_findings.name_of(found.quantity), found.test
        axis = group_findings.unit_of(found.quantity, groups.comparison.order, unit)
        result = "not tested" if test.p is None else p_equals(test.p_adjusted)
        tiles.append(Tile(f"{name}: {result}", box_plot(boxes, axis, f"{name} of each patient, by group")))
    footnote = "Each point is one patient's median. P values are adjusted by Holm's method."
    return Sheet("Groups", tuple(tiles), columns, 2.2 if columns > 1 else 1.5, footnote)


def determined_fits(study: Study, groups: Groups) -> dict[str, dict[SeriesKey, Fit]]:
    """By group, the best fits at the compared order of the series that determine their rates."""
    order = groups.comparison.order
    fits: dict[str, dict[SeriesKey, Fit]] = {group: {} for group in groups.comparison.patients}
    for key, group in groups.labels.items():
        summary = study.included[key]
        if all(summary.quantities.get(order, {}).get(f"theta{index + 1}") for index in range(order)):
            fits[group][key] = summary.analysis.fits[Model.linear(order)]
    return fits


def dynamics_sheet(study: Study, groups: Groups) -> Sheet:
    fits, looks, unit = determined_fits(study, groups), _looks(groups), study.dataset.unit
    paths = {
        group: list(map(_path, list(own.values())[:MOST_PORTRAITS])) for group, own in fits.items() if own
    }
    if not paths:
        return Sheet("Phase portraits and roots", (), 3, 2.6)
    everywhere = np.concatenate([path for own in paths.values() for path in own], axis=1)
    x, y = axis_around(f"Level ({unit})", everywhere[0]), axis_around(f"Change ({unit} a day)", everywhere[1])
    tiles = []
    for group, own in paths.items():
        layers: list[Layer] = [Curve("", np.array([x.low, x.high]), np.zeros(2), GUIDE_PEN)]
        layers += [Curve("", path[0], path[1], Pen(looks[group][0], width=1.1)) for path in own]
        starts = np.array([path[:, 0] for path in own]).T
        notes = tuple(f"{' '.join(key)}: start" for key in list(fits[group])[: len(own)])
        layers.append(Points("", starts[0], starts[1], INK, hollow=True, size=5.0, notes=notes))
        plot = Plot(
            Panel(narrow(x), y, tuple(layers)), "Each fitted curve's rate of change against its level"
        )
        note = f"{len(own):,} of {groups.comparison.series[group]:,} series."
        tiles.append(Tile(f"Portrait of group {group}", plot, note))
    note = "Further left dies away faster; further from the line oscillates faster."
    tiles.append(Tile(f"Roots of {Model.linear(groups.comparison.order)}", _roots_plot(fits, looks), note))
    footnote = (
        "Best fits of the series that determine their rates. A hollow circle marks where a curve starts."
    )
    return Sheet("Phase portraits and roots", tuple(tiles), 3, 2.6, footnote)


def _path(fit: Fit) -> Floats:
    """Rows of x and x′ over the window."""
    first, last = fit.samples.days[[0, -1]]
    states = fit.states(first + (last - first) * np.linspace(0, 1, 300) ** 2)
    change = states[:, 1] if fit.order > 1 else fit.theta[0] - fit.theta[1] * states[:, 0]
    return np.array([states[:, 0], change])


def _roots_plot(fits: dict[str, dict[SeriesKey, Fit]], looks: dict[str, tuple[str, Marker]]) -> Plot:
    points = []
    for group, own in fits.items():
        roots = [(key, root) for key, fit in list(own.items())[:MOST_POINTS] for root in fit.roots.tolist()]
        notes = tuple(f"{' '.join(key)}: {number(s.real)} ± {number(abs(s.imag))}i" for key, s in roots)
        plane = np.array([root for _, root in roots], dtype=complex)
        size = 6.5 if len(roots) < 150 else 4.0
        points.append(Points(shortened(group, 14), plane.real, plane.imag, *looks[group], False, size, notes))
    x = axis_around("Re s (per day)", np.concatenate([[0.0], *(each.x for each in points)]))
    y = axis_around("Im s (radians per day)", np.concatenate([each.y for each in points]))
    line = Curve("", np.array([x.low, x.high]), np.zeros(2), GUIDE_PEN)
    return Plot(
        Panel(narrow(x), y, (line, *reversed(points))),
        "The roots of each series in the complex plane, by group",
    )
