"""The lines under the chart: what is fitted, and one click for each usual change to that."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dsafit.components.series.checks import strays_in_words
from dsafit.components.series.window import treatments_in_words, window_in_words
from dsafit.components.shared import escaping, numbers
from dsafit.components.shared.terms import TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis, Model, Verdict

MOST_STRAY_BUTTONS = 3


def show_notes(workspace: Workspace, analysis: Analysis) -> None:
    dataset, key = workspace.dataset, workspace.view.series
    with _line():
        st.caption(escaping.markdown(window_in_words(analysis, dataset.unit)), width="content")
        if analysis.ends_before_rebound:
            _offer(workspace, "Fit through the rebound", last_day=float(analysis.series.days[-1]))
        if Verdict.RISING in analysis.verdicts and len(analysis.series) > len(analysis.samples):
            _offer_the_rise(workspace, analysis)
    if analysis.fits and Verdict.TREATED in analysis.verdicts:
        with _line():
            st.caption(
                escaping.markdown(treatments_in_words(analysis, dataset.events_of(key[0]))), width="content"
            )
            _offer(workspace, "Start after the last treatment", start="after-treatment", first_day=None)
    if len(strays := analysis.strays):
        with _line():
            st.caption(escaping.markdown(strays_in_words(strays)), help=TERMS["Stray"], width="content")
            for day, name in list(zip(strays.days, strays.sample_ids, strict=True))[:MOST_STRAY_BUTTONS]:
                left_out = analysis.settings.left_out | {name}
                _offer(workspace, f"Leave out day {numbers.day(day)}", f"{hash(name):x}", left_out=left_out)


def _line() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def _offer_the_rise(workspace: Workspace, analysis: Analysis) -> None:
    trough = analysis.outline.trough if analysis.outline else None
    if trough is None or trough.day >= analysis.samples.days[0]:
        return
    if analysis.series.select(analysis.series.days >= trough.day).distinct_days >= Model.M1.days_needed:
        _offer(workspace, "Fit the rise", first_day=trough.day)


def _offer(workspace: Workspace, label: str, which: str = "", **changes: object) -> None:
    if st.button(label, key=f"{label}{which}", size="small"):
        workspace.change_settings(workspace.view.series, **changes)
        st.rerun()  # the whole page, since the sidebar shows the settings
