"""The list of all patients, with the rising and the sustained first."""

import base64
from collections import Counter

import streamlit as st

from dsafit.components.dashboard import sidebar
from dsafit.components.dashboard.display import SYNTHETIC_BADGE, glossary
from dsafit.components.dashboard.navigation import go_to
from dsafit.components.dashboard.pages.patient import badges
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.patient import wording
from dsafit.components.patient.overview import Entry, overview, search
from dsafit.components.patient.summary import course_sentence
from dsafit.components.patient.timeline import trend_picture
from dsafit.components.shared import escaping, numbers
from dsafit.components.shared.terms import RESEARCH_ONLY
from dsafit.components.workspace import Workspace

ROWS_A_PAGE = 15


def show_patients() -> None:
    workspace = current_workspace()
    sidebar.choose_cutoff(workspace)
    work = workspace.work
    left_out = tuple((key, each.left_out) for key, each in work.settings.items() if each.left_out)
    entries = workspace.derived(overview, workspace.dataset, left_out, workspace.levels.cutoff)
    with st.container(gap="xxsmall"):
        st.markdown(
            f"### {numbers.counted(len(entries), 'patient')}, rising and sustained first", anchors=False
        )
        synthetic = f"{SYNTHETIC_BADGE} " if workspace.dataset.synthetic else ""
        dotted = "The dotted line is the cut-off, and each" if workspace.levels.has_cutoff else "Each"
        st.markdown(
            f"{synthetic}Each is placed by the antibody of most concern, drawn in blue. "
            f"{dotted} plot has its own scale.",
            help=glossary(wording.GLOSSARY, wording.COURSE_TERMS),
            width="content",
        )
    _show_list(workspace, entries)
    st.caption(RESEARCH_ONLY)


def _state(entry: Entry) -> str:
    return wording.RISING if entry.rising else wording.COURSES[entry.course]


@st.fragment
def _show_list(workspace: Workspace, entries: list[Entry]) -> None:
    counts = Counter(map(_state, entries))
    with st.container(horizontal=True, vertical_alignment="center"):
        text = st.text_input(
            "Search",
            placeholder="Patient, antibody or group",
            type="search",
            live=True,
            autocomplete="off",
            label_visibility="collapsed",
            width=230,
            key=f"search-{workspace.identifiers_hidden}",  # a typed identifier goes with the switch
        )
        state = st.pills(
            "Course",
            counts,
            format_func=lambda name: f"{name} ({counts[name]:,})",
            wrap=True,
            label_visibility="collapsed",
        )
    found = [entry for entry in search(entries, text) if state in (None, _state(entry))]
    if not found:
        st.info("No patient matches.")
        return
    rows = st.container(key="patients", gap=None)
    pages = -(-len(found) // ROWS_A_PAGE)
    page = st.pagination(pages, key=f"page-{text}-{state}-{pages}") if pages > 1 else 1
    with rows:
        for index, entry in enumerate(found[(page - 1) * ROWS_A_PAGE :][:ROWS_A_PAGE]):
            _show_row(workspace, entry, index)


def _show_row(workspace: Workspace, entry: Entry, index: int) -> None:
    record = workspace.record(entry.patient)
    first, others = record.antibodies[0], len(record.antibodies) - 1
    more = f" :small[and {others:,} more {'antibody' if others == 1 else 'antibodies'}]" if others else ""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if st.button(escaping.markdown(entry.patient), key=f"open-patient-{index}", width=115, wrap=True):
            go_to("patient", workspace, (entry.patient, first.name))
        picture = base64.b64encode(trend_picture(record).encode()).decode()
        # Not st.image, whose full-screen button would be one more Tab stop in every row.
        st.html(f'<img src="data:image/svg+xml;base64,{picture}" alt="Trend over time">', width=130)
        sentence = escaping.markdown(course_sentence(first, record))
        st.markdown(f"{badges.course_badges(first.history)}{more}  \n{sentence}", width="stretch")
