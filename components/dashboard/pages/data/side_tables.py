"""Patients and events: what is known, and what the user types in."""

from collections.abc import Mapping

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.pages.data.editors import edit_cells, edit_rows, offer_apply, typed_cells
from dsafit.components.dashboard.pages.data.event_kinds import show_event_kinds
from dsafit.components.dashboard.reading.attempt import revise
from dsafit.components.workspace import Workspace


def show_patients(workspace: Workspace) -> None:
    patient, *facts = data.TYPED_HEADINGS["typed_patients"]
    names = dict(zip(data.PATIENT_COLUMNS, facts, strict=True))
    known = workspace.dataset.patients
    others = {name: f"{name} (file)" for name in known if name in (patient, *facts)}
    table = known.rename(columns=names | others).rename_axis(patient)
    if not workspace.sources:
        dates = st.column_config.DateColumn(format="YYYY-MM-DD")
        st.dataframe(table.reset_index(), hide_index=True, column_config={facts[0]: dates})
        return
    typed = typed_cells(workspace, "patients")

    def apply() -> None:
        said = {
            (name, fact): text
            for name, *texts in workspace.options.typed_patients
            for fact, text in zip(facts, texts, strict=True)
            if text
        } | typed
        patients = dict.fromkeys(name for name, _ in said)
        rows = tuple((name, *(said.get((name, fact), "") for fact in facts)) for name in patients)
        revise(workspace, workspace, typed_patients=rows)
        if workspace.options.typed_patients == rows:  # otherwise a question is open, and may be cancelled
            typed.clear()

    st.caption(
        'What you type overrules the files. A donor type is written like "A2 B60 DQ7" or "DRB1\\*04:01".'
    )
    edit_cells(table, typed, workspace.dataset, fixed=[name for name in table.columns if name not in facts])
    offer_apply(apply, typed.clear, changed=bool(typed))


def show_events(workspace: Workspace) -> None:
    events = workspace.dataset.events
    if len(events):
        st.dataframe(events.drop(columns="later"), hide_index=True, height=min(300, 36 * (len(events) + 1)))
    if len(events) and workspace.sources:
        with st.expander("Correct an event's kind"):
            show_event_kinds(workspace)
    if not workspace.sources:
        return
    st.caption(
        "Add treatments, biopsies and anything else to mark on the timeline, with a day or a date. "
        'Write an event in your own words, such as "PEX and IVIG".'
    )
    names = workspace.dataset.patients.index.tolist()
    patients = st.column_config.SelectboxColumn(options=names, default=names[0] if len(names) == 1 else None)
    edit_rows(workspace, workspace, "typed_events", _event_lacks, {"Patient": patients})


def _event_lacks(row: Mapping[str, str]) -> list[str]:
    parts = {
        "a patient": row["Patient"],
        "a day or a date": row["Day"] or row["Date"],
        "an event": row["Event"] or row["Comment"],
    }
    return [name for name, text in parts.items() if not text]
