"""Treatments and biopsies as marks in a strip along the top of a plot, each with a line down to its day."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from dsafit.components.plotting.plot import Axis, Curve, Layer, Marker, Points, Ribbon
from dsafit.components.plotting.style import INK, PURPLE, Pen
from dsafit.components.shared import numbers
from dsafit.data import TREATMENT_KINDS, Event

EVENT_LOOKS: dict[str, tuple[str, Marker]] = {
    "plasma exchange": ("Plasma exchange", "square"),
    "immunoadsorption": ("Immunoadsorption", "square"),
    "IVIG": ("IVIG", "square"),
    "rituximab": ("Rituximab", "square"),
    "depleting antibody": ("Depleting antibody", "square"),
    "imlifidase": ("Imlifidase", "square"),
    "steroids": ("Steroids", "square"),
    "biopsy": ("Biopsy", "diamond"),
    "rejection": ("Rejection", "star"),
    "other": ("Other event", "cross"),
}
_ROW_HEIGHT = 0.048  # of the values' own height
_MARK_WIDTH = 0.015  # of the day axis
_STRIP_OPACITY = 0.08  # of purple, since a grey strip means saturation on the timeline


def event_marks(events: Iterable[Event], x: Axis, y: Axis) -> tuple[Axis, list[Layer]]:
    """The value axis with room above the values, and the layers that show the events there."""
    rows = _rows(_groups([each for each in events if x.low <= each.day <= x.high]), x)
    if not rows:
        return y, []
    top = y.value(1 + _ROW_HEIGHT * len(rows))
    strip = Ribbon("", np.array([x.low, x.high]), np.full(2, y.high), np.full(2, top), PURPLE, _STRIP_OPACITY)
    marks = [
        _marks(group, y.value(1 + _ROW_HEIGHT * (index + 0.5)))
        for index, row in enumerate(rows)
        for group in row
    ]
    return replace(y, high=top), [strip, *(_lines(each, y.low) for each in marks), *reversed(marks)]


def _groups(events: Sequence[Event]) -> list[list[Event]]:
    """The events that share a mark: all treatments, then each other kind."""
    kinds = [TREATMENT_KINDS, *((kind,) for kind in EVENT_LOOKS if kind not in TREATMENT_KINDS)]
    groups = [sorted(each for each in events if each.kind in alike) for alike in kinds]
    return [group for group in groups if group]


def _rows(groups: Sequence[list[Event]], x: Axis) -> list[list[list[Event]]]:
    """Each group goes in the lowest row where its marks touch no others."""

    def touch(one: list[Event], other: list[Event]) -> bool:
        gaps = np.subtract.outer([each.day for each in one], [each.day for each in other])
        return bool(np.abs(gaps).min() < _MARK_WIDTH * (x.high - x.low))

    rows: list[list[list[Event]]] = []
    for group in groups:
        free = [row for row in rows if not any(touch(group, other) for other in row)]
        if free:
            free[0].append(group)
        else:
            rows.append([group])
    return rows


def _marks(events: list[Event], height: float) -> Points:
    kind = events[0].kind
    name, marker = EVENT_LOOKS[kind]
    if any(each.kind != kind for each in events):
        name = "Treatment"
    days = np.array([each.moment for each in events])
    notes = tuple(f"{(each.text or each.kind)[:80]} (day {numbers.day(each.day)})" for each in events)
    colour = PURPLE if kind in TREATMENT_KINDS else INK
    size = 10.5 if marker == "star" else 8.5  # a star is mostly gaps
    return Points(name, days, np.full(days.size, height), colour, marker, size=size, notes=notes)


def _lines(marks: Points, bottom: float) -> Curve:
    """They lead the eye from each mark to the samples of its day. Insets keep clear of them."""
    heights = np.tile([marks.y[0], bottom, np.nan], marks.x.size)
    pen = Pen(marks.colour, width=1.0, opacity=0.22 if marks.colour == INK else 0.45)
    return Curve("", np.repeat(marks.x, 3), heights, pen)
