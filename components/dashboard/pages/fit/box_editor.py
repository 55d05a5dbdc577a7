"""Typing, adding and removing zoom boxes, in a panel above the chart.

Unlike other widgets, its fields are not `bound`: a reply to one number would overwrite the next ones, and
a box that is half typed may be no box at all. They keep what was typed, and each valid box takes effect.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from uuid import uuid4

import streamlit as st

from dsafit.components.dashboard.pages.fit.boxes import Boxes, change_boxes, current_boxes
from dsafit.components.plotting.insets import MOST_BOXES
from dsafit.components.plotting.plot import ZoomBox, axis_around
from dsafit.components.plotting.sheet import shortened
from dsafit.components.plotting.zoom import tidy_box
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace
from dsafit.data import SeriesKey
from dsafit.models import Analysis

OPEN, DRAFT = "box-editor-open", "box-editor-draft"  # in the session's state


@dataclass
class Draft:
    """One set of fields. When anything else changes the boxes, a new set takes its place."""

    series: SeriesKey
    boxes: Boxes  # those in effect
    name: str = field(default_factory=lambda: uuid4().hex)

    def key(self, index: int, side: str) -> str:
        return f"box-{index}-{side}-{self.name}"

    def typed(self, index: int) -> ZoomBox | None:
        """None while a "from" is not less than its "to"."""
        sides = self.boxes[index]._asdict().items()
        box = ZoomBox(*(st.session_state.get(self.key(index, side), value) for side, value in sides))
        return box if box.first_day < box.last_day and box.low < box.high else None

    def latest(self) -> Boxes:
        return tuple(self.typed(index) or box for index, box in enumerate(self.boxes))


def show_switch() -> None:
    is_open = st.session_state.get(OPEN, False)
    st.button(
        "Zoom boxes",
        key="box-editor-switch",
        size="medium",
        icon=":material/expand_less:" if is_open else ":material/expand_more:",
        icon_position="right",
        on_click=lambda: st.session_state.update({OPEN: not is_open}),
    )


def show_editor(workspace: Workspace, analysis: Analysis) -> None:
    place = st.container()  # held while closed, so that the chart below it stays the same element
    if not st.session_state.get(OPEN):
        return
    draft = _draft(workspace.view.series, current_boxes(workspace, analysis))
    with place.container(key="box-editor", border=True, gap="xsmall"):
        with st.container(horizontal=True):
            for index in range(len(draft.boxes)):
                _show_fields(workspace, draft, index)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _show_buttons(workspace, analysis, draft)
            if waiting := [index + 1 for index in range(len(draft.boxes)) if not draft.typed(index)]:
                st.markdown(
                    f":small[:orange[Box {waiting[0]}: “from” must be less than “to”.]]", width="content"
                )


def _draft(series: SeriesKey, boxes: Boxes) -> Draft:
    draft: Draft | None = st.session_state.get(DRAFT)
    if draft is None or (draft.series, draft.boxes) != (series, boxes):
        draft = st.session_state[DRAFT] = Draft(series, boxes)
    return draft


def _show_fields(workspace: Workspace, draft: Draft, index: int) -> None:
    unit = escaping.markdown(shortened(workspace.dataset.unit, 12))

    def apply() -> None:
        if st.session_state.get(DRAFT) is draft:
            draft.boxes = draft.latest()
            change_boxes(workspace, draft.series, draft.boxes)

    fields = (
        ("first_day", f"**Box {index + 1}**: day", "From day"),
        ("last_day", "to", "To day"),
        ("low", unit, f"From {unit}"),
        ("high", "to", f"To {unit}"),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        for side, words_before, label in fields:
            st.markdown(f":small[{words_before}]", width="content")
            st.number_input(
                f"{label}, box {index + 1}",
                value=float(getattr(draft.boxes[index], side)),
                format="%g",
                width=66,
                label_visibility="collapsed",
                key=draft.key(index, side),
                on_change=apply,
            )


def _show_buttons(workspace: Workspace, analysis: Analysis, draft: Draft) -> None:
    """They come after all the fields, so that Tab goes from one box's numbers straight to the next's."""

    def button(label: str, change: Callable[[Boxes], Boxes | None], disabled: bool = False) -> None:
        def clicked() -> None:
            # The click may bring a typed number with it, which must neither be lost nor undo the click.
            st.session_state.pop(DRAFT, None)
            change_boxes(workspace, draft.series, change(draft.latest()))

        st.button(label, on_click=clicked, disabled=disabled, size="small")

    button("Add a box", lambda boxes: (*boxes, _late_box(analysis)), len(draft.boxes) >= MOST_BOXES)
    for index in range(len(draft.boxes)):
        button(f"Remove {index + 1}", partial(_without, index))
    button("Back to those proposed", lambda _: None, draft.series not in workspace.work.boxes)


def _without(index: int, boxes: Boxes) -> Boxes:
    return boxes[:index] + boxes[index + 1 :]


def _late_box(analysis: Analysis) -> ZoomBox:
    """A starting point for a box that is typed in: the last third of the samples."""
    series = analysis.series
    late = slice(-max(len(series) // 3, 2), None)
    x, y = axis_around("", series.days[late]), axis_around("", series.values[late], margin=0.2)
    return tidy_box((x.low, x.high), (y.low, y.high))
