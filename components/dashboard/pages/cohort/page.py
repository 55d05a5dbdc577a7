"""The Cohort page from top to bottom."""

import streamlit as st

from dsafit.components.cohort import findings
from dsafit.components.cohort.group_findings import BY_GENERATOR
from dsafit.components.cohort.study import Study
from dsafit.components.dashboard.display import SYNTHETIC_BADGE, show_key_figures, show_open_tab
from dsafit.components.dashboard.pages.cohort import downloads, groups, order, series, settings
from dsafit.components.dashboard.pages.cohort.run import CohortRun
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.server.users import shared_executor
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace

TABS = {
    "Model order": order.show_order,
    "Typical fits": series.show_typical_fits,
    "Groups": groups.show_groups,
    "Series": series.show_series_table,
    "Gallery": series.show_gallery,
    "Download": downloads.show_downloads,
}


def show_page() -> None:
    workspace = current_workspace()
    settings.show_settings(workspace)
    run = workspace.kept(CohortRun)
    run.follow(workspace.dataset, workspace.work.settings)
    run.advance(shared_executor())
    study = run.study(workspace.view.falls_only)
    with st.container(gap="xxsmall"):
        st.markdown(
            f"### {escaping.markdown(findings.headline(study)) if study else 'Cohort'}", anchors=False
        )
        if study and study.included:
            st.markdown(escaping.markdown(findings.agreement(study)))
        if workspace.dataset.synthetic:
            st.markdown(f"{SYNTHETIC_BADGE} :small[{escaping.markdown(BY_GENERATOR)}]")
    with st.container():  # always there, so that what follows keeps its place in the browser
        if run.job:
            _show_progress(run)
        elif not run.weighed:
            _offer_to_go_on(run)
    if study and study.included:
        show_key_figures(findings.key_figures(study))
        _show_tabs(workspace, study)
    elif study:
        series.show_left_out(workspace, study)


@st.fragment(run_every=1.0)
def _show_progress(run: CohortRun) -> None:
    if not (run.job and run.job.running):
        st.rerun()
    done, total = run.progress
    stage = "Fitting M1, M2 and M3" if run.fitting else "Weighing the evidence"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(done / total, f"{stage}: {done:,} of {total:,} series")
        st.button("Cancel", on_click=run.cancel)


def _offer_to_go_on(run: CohortRun) -> None:
    done, total = run.progress
    if run.cancelled:
        label, text = "Continue", f"Stopped after {done:,} of {total:,} series. No finished work is lost."
    else:
        label = "Weigh the evidence"
        text = "It gives the cohort's order and the group tests, at a few minutes per 1,000 series."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(label, type="primary", on_click=run.resume)
        st.caption(text)


@st.fragment
def _show_tabs(workspace: Workspace, study: Study) -> None:
    """The open tab is remembered, for those who come back from a series' Fit page."""

    def remember() -> None:
        st.session_state["cohort-last-tab"] = st.session_state["cohort-tab"]

    st.session_state["cohort-tab"] = st.session_state.get("cohort-last-tab", next(iter(TABS)))
    show_open_tab(TABS, workspace, study, key="cohort-tab", on_change=remember)
