"""The sidebar's choices for one series: window, samples left out and noise."""

from collections import Counter
from dataclasses import asdict

import numpy as np
import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.shared import numbers
from dsafit.components.shared.samples import reported, sample_at
from dsafit.components.shared.terms import NOISE_CHOICES, TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis, Series, Settings


def show_settings(workspace: Workspace, analysis: Analysis) -> None:
    key, series, settings = workspace.view.series, analysis.series, analysis.settings
    scope = (key, workspace.dataset)

    def change(**changes: object) -> None:
        workspace.change_settings(key, **changes)

    days = np.unique(series.days).tolist()
    if len(days) > 1:
        start, end = analysis.window or (days[-1], days[-1])
        start = start if settings.first_day is None else settings.first_day
        if settings.last_day is not None:
            end = settings.last_day
        elif not analysis.ends_before_rebound:
            end = days[-1]
        first = next((day for day in days if day >= start), days[-1])
        last = max(next((day for day in reversed(days) if day <= end), days[0]), first)

        def move(window: tuple[float, float]) -> None:
            """An end that was not moved stays automatic, and so follows samples that are added later."""
            if window[0] != first:
                change(first_day=window[0])
            if window[1] != last:
                rebound = analysis.outline and analysis.outline.end_of_fall
                change(last_day=None if window[1] == days[-1] and not rebound else window[1])

        st.sidebar.select_slider(
            "Window (days)",
            days,
            value=(days[0], days[-1]),
            format_func=lambda day: numbers.number(day, 10),
            help=TERMS["Window"],
            **bound("window", (first, last), move, (scope, settings.left_out)),
        )

    labels = _labels(series)
    gone = settings.left_out - labels.keys()
    st.sidebar.multiselect(
        "Samples left out",
        labels,
        format_func=labels.__getitem__,
        placeholder="None",
        filter_mode="contains",
        select_all=False,
        help="They stay on the chart, drawn hollow.",
        **bound(
            "left-out",
            [name for name in labels if name in settings.left_out],
            lambda names: change(left_out=gone | frozenset(names)),
            scope,
        ),
    )
    st.sidebar.selectbox(
        "Measurement noise",
        NOISE_CHOICES,
        format_func=NOISE_CHOICES.__getitem__,
        help=TERMS["Noise"],
        **bound("noise", settings.noise, lambda noise: change(noise=noise), scope),
    )
    with st.sidebar.container():
        if gone:
            st.caption(f"No longer in the files: {numbers.counted(len(gone), 'sample')} that you left out.")
        if settings != Settings():
            st.button(
                "Reset window, samples and noise", on_click=change, kwargs=asdict(Settings()), size="small"
            )


def _labels(series: Series) -> dict[str, str]:
    """By id. Equal replicates are numbered, since the widget tells its options apart by their labels."""
    labels, seen = {}, Counter[str]()
    for index, name in enumerate(series.sample_ids):
        sample = sample_at(series, index)
        label = f"Day {numbers.day(sample.day)}: {reported(sample)}"
        seen[label] += 1
        labels[name] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels
