"""Treatments and biopsies as marks along the top of a plot."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from dsafit.components.plotting.plot import Axis, Marker, Points
from dsafit.components.plotting.style import INK, PURPLE
from dsafit.components.shared import numbers
from dsafit.data import TREATMENT_KINDS, Event

EVENT_LOOKS: dict[str, tuple[str, Marker]] = {
    "plasma exchange": ("Plasma exchange", "square"),
    "IVIG": ("IVIG", "square"),
    "rituximab": ("Rituximab", "square"),
    "imlifidase": ("Imlifidase", "square"),
    "biopsy": ("Biopsy", "diamond"),
    "rejection": ("Rejection", "star"),
    "other": ("Other event", "cross"),
}
_ROW_HEIGHT = 0.04  # of the values' own height


def event_marks(events: Iterable[Event], x: Axis, y: Axis) -> tuple[Axis, list[Points]]:
    """The value axis with room above the values, and the marks there: treatments, then all others."""
    shown = [each for each in events if x.low <= each.day <= x.high]
    treatments = [each for each in shown if each.kind in TREATMENT_KINDS]
    marks, row = [], 0
    if treatments:
        row += 1
        kinds = {each.kind for each in treatments}
        name = EVENT_LOOKS[kinds.pop()][0] if len(kinds) == 1 else "Treatment"
        marks.append(_marks(name, treatments, y.value(1 + _ROW_HEIGHT * (row - 0.5)), PURPLE))
    others = [each for each in shown if each.kind not in TREATMENT_KINDS]
    row += bool(others)
    for kind in dict.fromkeys(each.kind for each in others):
        own = [each for each in others if each.kind == kind]
        marks.append(_marks(EVENT_LOOKS[kind][0], own, y.value(1 + _ROW_HEIGHT * (row - 0.5)), INK))
    return (replace(y, high=y.value(1 + _ROW_HEIGHT * row)) if row else y), marks


def _marks(name: str, events: list[Event], height: float, colour: str) -> Points:
    days = np.array([each.day for each in events])
    notes = tuple(f"{(each.text or each.kind)[:80]} (day {numbers.day(each.day)})" for each in events)
    marker = EVENT_LOOKS[events[0].kind][1]
    return Points(name, days, np.full(days.size, height), colour, marker, size=8.5, notes=notes)
