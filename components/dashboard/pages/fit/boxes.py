"""Adding, editing and removing a series' zoom boxes."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.pages.fit.shown import SERIES_FRAGMENT
from dsafit.components.dashboard.saving import MARK_FRAGMENT
from dsafit.components.plotting.insets import MOST_BOXES
from dsafit.components.plotting.plot import ZoomBox, axis_around
from dsafit.components.plotting.zoom import tidy_box
from dsafit.components.series.fit_figure import proposed_boxes
from dsafit.components.shared import escaping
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
    return (lambda box: _change(workspace, key, (*boxes, box))) if len(boxes) < MOST_BOXES else None


def _change(workspace: Workspace, key: SeriesKey, boxes: Boxes | None) -> None:
    unsaved = workspace.unsaved
    workspace.set_boxes(key, boxes)
    if workspace.unsaved != unsaved:
        st.rerun([SERIES_FRAGMENT, MARK_FRAGMENT])


def show_editor(workspace: Workspace, analysis: Analysis) -> None:
    boxes, key = current_boxes(workspace, analysis), workspace.view.series
    full = len(boxes) >= MOST_BOXES
    st.caption("Four boxes is the most" if full else "Drag on the chart to magnify", width="content")
    editor = st.popover("Zoom boxes", key="zoom-editor", on_change="rerun", size="medium")
    if not editor.open:
        return
    with editor.container(gap="xsmall"):
        for index in range(len(boxes)):
            _show_row(workspace, boxes, index)
        with st.container(horizontal=True):
            change = partial(_change, workspace, key)
            st.button("Add a box", on_click=change, args=[(*boxes, _late_box(analysis))], disabled=full)
            proposed = key not in workspace.work.boxes
            st.button("Back to those proposed", on_click=change, args=[None], disabled=proposed)


def _show_row(workspace: Workspace, boxes: Boxes, index: int) -> None:
    key, unit, box = workspace.view.series, escaping.markdown(workspace.dataset.unit), boxes[index]
    before, after = boxes[:index], boxes[index + 1 :]

    def edit(field: str, value: float) -> None:
        edited = box._replace(**{field: value})
        if edited.first_day < edited.last_day and edited.low < edited.high:
            _change(workspace, key, (*before, edited, *after))
        else:
            st.session_state["refused-box"] = index

    labels = ("From day", "To day", f"From {unit}", f"To {unit}")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.button(f"Remove {index + 1}", on_click=_change, args=(workspace, key, before + after), width=92)
        for field, label, value in zip(box._fields, labels, map(float, box), strict=True):
            st.number_input(
                f"{label}, box {index + 1}" if index else label,
                value=value,
                format="%g",
                width=88,
                label_visibility="collapsed" if index else "visible",
                **bound(f"box-{index}-{field}", value, partial(edit, field), (key, len(boxes))),
            )
    if st.session_state.get("refused-box") == index:
        del st.session_state["refused-box"]
        st.warning("“From” must be less than “to”, so the box was left as it was.")


def _late_box(analysis: Analysis) -> ZoomBox:
    """A starting point for a box that is typed in: the last third of the samples."""
    series = analysis.series
    late = slice(-max(len(series) // 3, 2), None)
    x, y = axis_around("", series.days[late]), axis_around("", series.values[late], margin=0.2)
    return tidy_box((x.low, x.high), (y.low, y.high))
