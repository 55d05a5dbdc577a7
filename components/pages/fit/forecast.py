"""The Forecast tab, with its look back at what was known on an earlier day."""

import math

import numpy as np
import streamlit as st

from components.chart import show_plot
from components.controls import bound
from components.display import show_key_figures
from components.figures.forecast import forecast_plot
from components.wording import numbers
from components.wording.forecast import forecast_figures, hindsight
from components.wording.terms import TERMS
from components.workspace import Workspace
from models import LONGEST_HORIZON, Analysis

USUAL_HORIZON = 28  # days


def show_forecast(workspace: Workspace, analysis: Analysis) -> None:
    key, samples, unit = workspace.view.series, analysis.samples, workspace.dataset.unit
    days = np.unique(samples.days).tolist()
    # The two days chosen here belong to this analysis, and lapse with it.
    chosen = workspace.derived(_nothing_chosen, analysis)
    until = chosen.get("until", days[-1])
    slider, target = st.columns([3, 1], gap="large")
    slider.select_slider(
        "What was known on day",
        days,
        format_func=lambda day: numbers.number(day, 10),
        help="Fits again on the samples up to this day, and shows the later ones against that forecast.",
        **bound("known-until", until, lambda day: chosen.update(until=day)),
    )
    known = analysis if until == days[-1] else workspace.analysis(key, until)
    if not known.fits:
        st.info(f"On day {numbers.day(until)} there were too few samples after the peak to forecast from.")
        return

    today = math.floor(known.samples.days[-1])
    usual = min(USUAL_HORIZON, max(math.ceil(2 * (days[-1] - days[0])), 3))
    day = int(chosen.get("day", 0))
    if "day" not in chosen or not today < day <= today + LONGEST_HORIZON:
        day = today + usual
    target.number_input(
        "Day of interest",
        today + 1,
        today + LONGEST_HORIZON,
        required=True,
        help="The day for the expected level and the chance of being below the cut-off.",
        **bound("day-of-interest", day, lambda day: chosen.update(day=day)),
    )
    horizon = min(max(usual, day - today, math.ceil(days[-1]) - today), LONGEST_HORIZON)
    forecast = workspace.derived(Analysis.forecast, known, horizon)
    later, cutoff = samples.select(samples.days > until), workspace.work.cutoff
    show_key_figures(forecast_figures(known.samples, forecast, day, cutoff, unit))
    show_plot(forecast_plot(known, forecast, later, unit, workspace.view.log_axis, cutoff), "forecast")
    st.caption(f"**{hindsight(forecast, later)}** {TERMS['Forecast']}" if len(later) else TERMS["Forecast"])


def _nothing_chosen(_analysis: Analysis) -> dict[str, float]:
    return {}
