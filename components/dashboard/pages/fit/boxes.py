"""A series' zoom boxes, and adding one by dragging."""

from collections.abc import Callable

import streamlit as st

from dsafit.components.dashboard.pages.fit.shown import SERIES_FRAGMENT
from dsafit.components.dashboard.saving import MARK_FRAGMENT
from dsafit.components.plotting.insets import MOST_BOXES
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.series.fit_figure import proposed_boxes
from dsafit.components.workspace import Workspace
from dsafit.data import SeriesKey
from dsafit.models import Analysis

Boxes = tuple[ZoomBox, ...]


def current_boxes(workspace: Workspace, analysis: Analysis) -> Boxes:
    own = workspace.work.boxes.get(workspace.view.series)
    return workspace.derived(proposed_boxes, analysis) if own is None else own


def adder(workspace: Workspace, boxes: Boxes) -> Callable[[ZoomBox], None] | None:
    """What to do with a dragged box; None when there is no room for another."""
    key = workspace.view.series
    return (lambda box: change_boxes(workspace, key, (*boxes, box))) if len(boxes) < MOST_BOXES else None


def change_boxes(workspace: Workspace, key: SeriesKey, boxes: Boxes | None) -> None:
    """For a widget's callback. None goes back to the boxes proposed."""
    unsaved = workspace.unsaved
    workspace.set_boxes(key, boxes)
    if workspace.unsaved != unsaved:
        st.rerun([SERIES_FRAGMENT, MARK_FRAGMENT])


def show_hint(boxes: Boxes) -> None:
    with st.container(key="drag-hint"):
        st.caption("Drag with the mouse to magnify" if len(boxes) < MOST_BOXES else "Four boxes is the most")
