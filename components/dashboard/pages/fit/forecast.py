"""The Forecast tab, with its look back at what was known on an earlier day."""

import math

import numpy as np
import streamlit as st

from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.display import show_key_figures
from dsafit.components.series.forecast import forecast_figures, hindsight, why_no_forecast
from dsafit.components.series.forecast_figure import forecast_plot
from dsafit.components.shared import escaping, numbers
from dsafit.components.shared.terms import TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis

USUAL_HORIZON, FURTHEST_HORIZON = 28, 365  # days


def show_forecast(workspace: Workspace, analysis: Analysis) -> None:
    view, series, unit = workspace.view, analysis.series, workspace.dataset.unit
    samples = series.select(
        (series.days >= analysis.samples.days[0]) & ~series.among(analysis.settings.left_out)
    )
    days = np.unique(samples.days).tolist()
    until = view.known_until if view.known_until in days else days[-1]
    slider, target = st.columns([3, 1], gap="large")
    slider.select_slider(
        "What was known on day",
        days,
        format_func=lambda day: numbers.number(day, 10),
        help="Fits again on the samples up to this day, and shows the later ones against that forecast.",
        **bound("known-until", until, lambda day: workspace.change_view(known_until=day), analysis),
    )
    known = workspace.analysis(view.series, until if until != days[-1] else None)
    if not known.can_forecast:
        st.info(escaping.markdown(why_no_forecast(known)))
        return

    today = math.floor(known.samples.days[-1])
    usual = min(USUAL_HORIZON, max(math.ceil(2 * (days[-1] - days[0])), 3))
    day = view.day_of_interest
    if day is None or not today < day <= today + FURTHEST_HORIZON:
        day = today + usual
    target.number_input(
        "Day of interest",
        today + 1,
        today + FURTHEST_HORIZON,
        day,
        help="The day for the expected level and the chance of being below the cut-off.",
        **bound("day-of-interest", day, lambda day: workspace.change_view(day_of_interest=day), known),
    )
    horizon = min(max(usual, day - today, math.ceil(days[-1]) - today), FURTHEST_HORIZON)
    forecast = workspace.forecast(known, horizon)
    later, cutoff = samples.select(samples.days > known.samples.days[-1]), workspace.levels.cutoff
    show_key_figures(forecast_figures(known.samples, forecast, day, cutoff, unit))
    show_plot(forecast_plot(known, forecast, later, unit, view.log_axis, cutoff), "forecast")
    st.caption(f"**{hindsight(forecast, later)}** {TERMS['Forecast']}" if len(later) else TERMS["Forecast"])
