"""The Fit page from top to bottom."""

import streamlit as st

from dsafit.components.dashboard import sidebar
from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.display import SYNTHETIC_BADGE, show_key_figures
from dsafit.components.dashboard.pages.fit import (
    box_editor,
    boxes,
    details,
    download,
    next_steps,
    notes,
    settings,
)
from dsafit.components.dashboard.pages.fit.shown import (
    SERIES_FRAGMENT,
    chosen_orders,
    leading_model,
    shown_models,
)
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.plotting.plot import Plot
from dsafit.components.series.comparison import reason
from dsafit.components.series.fit_figure import fit_plot
from dsafit.components.series.summary import headline, key_figures
from dsafit.components.series.verdicts import VERDICTS
from dsafit.components.series.window import why_not_fitted
from dsafit.components.shared import escaping
from dsafit.components.shared.terms import MODEL_CHOICES, TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis, Model, Verdict


def show_fit() -> None:
    workspace = current_workspace()
    sidebar.choose_patient(workspace)
    sidebar.choose_antibody(workspace)
    settings.show_settings(workspace, workspace.analysis(workspace.view.series))
    sidebar.choose_cutoff(workspace)
    with st.container(gap="xxsmall"):
        _show_series(workspace)
        notes.show_notes(workspace, workspace.analysis(workspace.view.series))
    details.show_details(workspace)


@st.fragment(key=SERIES_FRAGMENT)
def _show_series(workspace: Workspace) -> None:
    view, unit = workspace.view, workspace.dataset.unit
    analysis = workspace.analysis(view.series)
    shown = shown_models(analysis, view)
    leading = leading_model(analysis, shown)
    # All the work comes before the first element, so that the browser gets them together and draws once.
    drawn = boxes.current_boxes(workspace, analysis)
    further = workspace.derived(next_steps.curves, next_steps.requested(workspace, analysis), drawn)
    cutoff, events = workspace.levels.cutoff, workspace.dataset.events_of(view.series[0])
    plot = workspace.derived(fit_plot, analysis, shown, drawn, unit, view.log_axis, cutoff, further, events)
    figures = key_figures(analysis, leading, unit) if leading else []
    sentence = headline(view.series[1], analysis, unit, cutoff)

    with st.container(key="fit-screen", gap="xsmall"):
        with st.container(gap="xxsmall"):
            st.markdown(f"### {escaping.markdown(sentence)}", anchors=False)
            st.markdown(_subheading(workspace, analysis, shown))
        if figures:
            show_key_figures(figures)
        with st.container(key="fit-figure", gap="xxsmall"):
            _show_toolbar(workspace, analysis, shown, plot)
            box_editor.show_editor(workspace, analysis)
            show_plot(plot, "fit-chart", on_drag=boxes.adder(workspace, drawn))
            boxes.show_hint(drawn)
    if view.log_axis and analysis.series.values.min() <= 0:
        st.caption("A log axis cannot show samples of zero or less. They still count.")


def _subheading(workspace: Workspace, analysis: Analysis, shown: tuple[Model, ...]) -> str:
    view = workspace.view
    text = reason(analysis.recommendation) if analysis.recommendation else why_not_fitted(analysis)
    if not analysis.fits and Verdict.RISING in analysis.verdicts:
        text += f" {VERDICTS[Verdict.RISING].remedy}"
    orders = chosen_orders(view)
    if shown and orders and shown[0].order not in orders:
        text = f"There are too few samples for order {orders[0]}. {text}"
    badge = f"{SYNTHETIC_BADGE} " if workspace.dataset.synthetic else ""
    return f"{badge}Patient **{escaping.markdown(view.series[0])}** · {escaping.markdown(text)}"


def _show_toolbar(workspace: Workspace, analysis: Analysis, shown: tuple[Model, ...], plot: Plot) -> None:
    view = workspace.view

    def change(**changes: object) -> None:
        workspace.change_view(**changes)
        if details.follows_the_toolbar():
            st.rerun([SERIES_FRAGMENT, details.FRAGMENT])

    with st.container(horizontal=True, vertical_alignment="center", key="fit-toolbar"):
        st.segmented_control(
            "Model",
            MODEL_CHOICES,
            format_func=MODEL_CHOICES.__getitem__,
            required=True,
            disabled=not shown,
            label_visibility="collapsed",
            **bound("model", view.model, lambda model: change(model=model)),
        )
        # Switching it on the recommended model leads to that model's counterpart.
        model = str(Model.linear(shown[0].order)) if shown and view.model == "recommended" else view.model
        st.toggle(
            "System noise",
            help=TERMS["System noise"],
            disabled=not shown,
            **bound(
                "system-noise",
                any(each.system_noise for each in shown),
                lambda on: change(system_noise=on, model=model),
                scope=view.model == "recommended" and analysis,
            ),
        )
        st.toggle("Log axis", **bound("log-axis", view.log_axis, lambda on: change(log_axis=on)))
        with st.container(
            horizontal=True, horizontal_alignment="right", gap="xsmall", wrap=False, key="figure-buttons"
        ):
            box_editor.show_switch()
            download.offer_figure(workspace, plot)
