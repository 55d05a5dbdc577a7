"""The Patient page from top to bottom."""

from functools import partial

import streamlit as st

from dsafit import models
from dsafit.components.dashboard import sidebar
from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.display import (
    SYNTHETIC_BADGE,
    escaped,
    glossary,
    show_key_figures,
    show_table,
)
from dsafit.components.dashboard.navigation import go_to
from dsafit.components.dashboard.pages.patient import badges
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.patient import wording
from dsafit.components.patient.record import Record
from dsafit.components.patient.summary import summary
from dsafit.components.patient.timeline import timeline_plot
from dsafit.components.shared import escaping
from dsafit.components.shared.terms import RESEARCH_ONLY
from dsafit.components.workspace import Work, Workspace

MOST_FITTED = 12  # a whole panel of beads would take half a minute; the report fits them all
EARLY_DAYS = 100


def show_patient() -> None:
    workspace = current_workspace()
    record = workspace.record(sidebar.choose_patient(workspace))
    sidebar.choose_cutoff(workspace)
    sidebar.choose_saturation(workspace)
    outlooks = {
        each.name: workspace.derived(models.outlook, workspace.analysis((record.patient, each.name)))
        for each in record.antibodies[:MOST_FITTED]
    }
    _show_heading(record, outlooks, workspace.work)
    if record.totals:
        show_key_figures(wording.class_figures(record))
    _show_timeline(workspace, record)
    _show_antibodies(workspace, record, outlooks)
    if events := wording.event_table(record):
        with st.expander(f"Events and assay changes ({len(events):,})"), st.container(key="events"):
            show_table(escaped(events))
    with st.expander("What the terms mean"):
        st.markdown(glossary(wording.GLOSSARY, wording.GLOSSARY))
    st.caption(RESEARCH_ONLY)


def _show_heading(record: Record, outlooks: wording.Outlooks, work: Work) -> None:
    first, *rest = map(escaping.markdown, summary(record, outlooks))
    facts = [f"**{escaping.markdown(record.patient)}**", SYNTHETIC_BADGE if record.synthetic else ""]
    facts += [f":gray[Transplant on {wording.date(record.transplant)}]"] if record.transplant else []
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(" &ensp;".join(filter(None, facts)), width="stretch")
            st.download_button(
                "PDF report",
                partial(_report, record, outlooks, work),
                file_name=f"dsafit-report-{escaping.file_name(record.patient)}.pdf",
                mime="application/pdf",
                on_click="ignore",
                type="primary",
                size="small",
            )
        st.markdown(f"### {first}", anchors=False)
        st.markdown(" ".join(rest))


def _report(record: Record, outlooks: wording.Outlooks, work: Work) -> bytes:
    """Runs on the click, on a thread of its own, so it is given only what cannot change."""
    from dsafit.components.report import Chapter, report_pdf

    every = {
        each.name: outlooks.get(each.name) or models.outlook_of(each.series, each.settings)
        for each in record.antibodies
    }
    return report_pdf(Chapter(record, every, work.boxes_of(record.patient)))


@st.fragment
def _show_timeline(workspace: Workspace, record: Record) -> None:
    view, change = workspace.view, workspace.change_view
    by_date = view.by_date and record.transplant is not None
    by_class = view.by_class and bool(record.totals)
    diluted = not by_class and any(each.dilutions for each in record.antibodies)
    days = [day for each in record.antibodies for day in each.series.days[[0, -1]]]
    is_long = min(days) < EARLY_DAYS < max(days) / 2
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            if record.totals:
                st.segmented_control(
                    "Lines",
                    (False, True),
                    format_func=("Each antibody", "Highest and sum by class").__getitem__,
                    required=True,
                    label_visibility="collapsed",
                    **bound("by-class", by_class, lambda chosen: change(by_class=chosen)),
                )
            st.toggle(
                "Dates",
                disabled=record.transplant is None,
                help=None if record.transplant else "There is no transplant date to count from.",
                **bound("by-date", by_date, lambda on: change(by_date=on)),
            )
            st.toggle("Log axis", **bound("log-axis", view.log_axis, lambda on: change(log_axis=on)))
            if is_long:
                st.toggle(
                    f"First {EARLY_DAYS} days", **bound("early", view.early, lambda on: change(early=on))
                )
            if diluted:
                st.toggle("Dilutions", **bound("dilutions", view.dilutions, lambda on: change(dilutions=on)))
        dilutions = diluted and view.dilutions
        last_day = EARLY_DAYS if is_long and view.early else None
        plot = timeline_plot(
            record,
            by_class=by_class,
            by_date=by_date,
            log=view.log_axis,
            last_day=last_day,
            dilutions=dilutions,
        )
        show_plot(plot, "timeline-chart", 370)
        if note := wording.timeline_note(record, by_class=by_class, dilutions=dilutions):
            st.caption(escaping.markdown(note))


def _show_antibodies(workspace: Workspace, record: Record, outlooks: wording.Outlooks) -> None:
    rows = []
    for antibody, cells in zip(record.antibodies, wording.antibody_table(record, outlooks), strict=True):
        found = {heading: escaping.markdown(finding) for heading, (finding, _) in cells.items()}
        found["Antibody"] = f"**{found['Antibody']}**"
        found["Course"] = badges.course_badges(antibody.history)
        if antibody.name in outlooks and outlooks[antibody.name].above_forecast:
            found["Newest sample"] = f":red-badge[{found['Newest sample']}]"
        details = {
            heading: f" :small[{escaping.markdown(detail)}]"
            for heading, (_, detail) in cells.items()
            if detail
        }
        rows.append(
            {escaping.markdown(heading): text + details.get(heading, "") for heading, text in found.items()}
        )
    with st.container(key="antibodies"):
        show_table(rows)
    with st.container(horizontal=True, gap="xsmall"):
        for index, antibody in enumerate(record.antibodies):
            if st.button(f"Fit of {escaping.markdown(antibody.name)}", key=f"open-fit-{index}", size="small"):
                go_to("fit", workspace, (record.patient, antibody.name))
