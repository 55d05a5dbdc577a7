"""The sidebar's choices for one series: window, samples left out and noise."""

from dataclasses import asdict

import numpy as np
import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.shared import numbers
from dsafit.components.shared.samples import reported, sample_at
from dsafit.components.shared.terms import NOISE_CHOICES, TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis, Series, Settings


def pairs(series: Series) -> list[tuple[float, float]]:
    """The samples as `Settings.left_out` names them."""
    return list(zip(series.days.tolist(), series.values.tolist(), strict=True))


def show_settings(workspace: Workspace, analysis: Analysis) -> None:
    key, series, settings = workspace.view.series, analysis.series, analysis.settings
    scope = (key, workspace.dataset)

    def change(**changes: object) -> None:
        workspace.change_settings(key, **changes)

    days = np.unique(series.days).tolist()
    if len(days) > 1:
        start = (analysis.window or days[-1:])[0] if settings.first_day is None else settings.first_day
        end = days[-1] if settings.last_day is None else settings.last_day
        first = next((day for day in days if day >= start), days[-1])
        last = max(next((day for day in reversed(days) if day <= end), days[0]), first)

        def move(window: tuple[float, float]) -> None:
            # An end that was not moved stays automatic, and so follows samples that are added later.
            change(
                first_day=settings.first_day if window[0] == first else window[0],
                last_day=None if window[1] == days[-1] else window[1],
            )

        st.sidebar.select_slider(
            "Window (days)",
            days,
            value=(days[0], days[-1]),
            format_func=lambda day: numbers.number(day, 10),
            help=TERMS["Window"],
            **bound("window", (first, last), move, (scope, settings.left_out)),
        )

    labels = {
        sample: f"Day {numbers.day(sample[0])}: {reported(sample_at(series, index))}"
        for index, sample in enumerate(pairs(series))
    }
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
            sorted(settings.left_out & labels.keys()),
            lambda samples: change(left_out=frozenset(samples)),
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
        if settings != Settings():
            st.button(
                "Reset window, samples and noise", on_click=change, kwargs=asdict(Settings()), size="small"
            )
