"""The sidebar: choices for every series at once. Each series' own are on its Fit page."""

from functools import partial

import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.shared.terms import CLEAR_CHANGE, NOISE_CHOICES, START_CHOICES, TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Settings


def show_settings(workspace: Workspace) -> None:
    with st.sidebar:
        window = "A window that you moved on a series' Fit page stays where you put it."
        _choose(workspace, "start", "Fit every series from", START_CHOICES, window)
        _choose(workspace, "noise", "Noise in every series", NOISE_CHOICES, TERMS["Noise"])
        st.toggle(
            "Only series that fall",
            help=f"As in the thesis. A series that never falls by {CLEAR_CHANGE} is then listed as left out.",
            **bound("falls-only", workspace.view.falls_only, lambda on: workspace.change_view(falls_only=on)),
        )


def _choose(workspace: Workspace, field: str, label: str, options: dict[str, str], explanation: str) -> None:
    own = workspace.work.settings
    used = {getattr(each, field) for each in own.values()}
    if len(own) < len(workspace.dataset.series):
        used.add(getattr(Settings(), field))
    value = used.pop() if len(used) == 1 else None
    st.selectbox(
        label,
        options,
        index=None if value is None else 0,
        format_func=options.__getitem__,
        placeholder="Differs by series",
        help=explanation,
        **bound(f"every-{field}", value, partial(_set_everywhere, workspace, field), workspace.dataset),
    )


def _set_everywhere(workspace: Workspace, field: str, value: str | None) -> None:
    if value:
        workspace.change_all_settings(**{field: value})
