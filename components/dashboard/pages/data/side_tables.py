"""Patients, draw dates and events: what is known, and what the user types in."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import revise
from dsafit.components.workspace import Workspace

_DATE = st.column_config.DateColumn(format="YYYY-MM-DD")
_Row = tuple[str, ...]


def show_patients(workspace: Workspace) -> None:
    patient, *facts = data.TYPED_HEADINGS["typed_patients"]
    names = dict(zip(data.PATIENT_COLUMNS, facts, strict=True))
    known = workspace.dataset.patients
    others = {name: f"{name} (file)" for name in known if name in (patient, *facts)}
    table = known.rename(columns=names | others).rename_axis(patient).reset_index()
    if not workspace.sources:
        st.dataframe(table, hide_index=True, column_config={facts[0]: _DATE})
        return
    key = f"patients-{hash(workspace.dataset):x}"

    def submit() -> None:
        typed: dict[str, dict[str, str]] = {}
        for name, *texts in workspace.options.typed_patients:
            typed.setdefault(name, {}).update(
                (fact, text) for fact, text in zip(facts, texts, strict=True) if text
            )
        for row, changes in st.session_state[key]["edited_rows"].items():
            typed.setdefault(known.index[int(row)], {}).update(changes)
        rows = tuple((name, *_texts(said, facts)) for name, said in typed.items())
        revise(workspace, workspace, typed_patients=rows)

    st.caption(
        'What you type overrules the files. A donor type is written like "A2 B60 DQ7" or "DRB1\\*04:01".'
    )
    with st.form("patients", border=False):
        fixed = [name for name in table.columns if name not in facts]
        st.data_editor(
            table, key=key, hide_index=True, disabled=fixed, column_config={facts[0]: _DATE}, placeholder=""
        )
        st.form_submit_button("Apply the changes", type="primary", on_click=submit)


def show_draws(workspace: Workspace) -> None:
    st.caption("The day on which each sample's blood was drawn. What you type overrules the files.")
    _edit_rows(workspace, "typed_draws", {"Draw date": _DATE})


def show_events(workspace: Workspace) -> None:
    events = workspace.dataset.events
    if len(events):
        st.dataframe(events, hide_index=True, height=min(300, 36 * (len(events) + 1)))
    if workspace.sources:
        st.caption(
            "Add treatments, biopsies and anything else to mark on the timeline, with a day or a date."
        )
        kinds = st.column_config.SelectboxColumn(options=data.EVENT_KINDS)
        _edit_rows(
            workspace, "typed_events", {"Date": _DATE, "Day": st.column_config.NumberColumn(), "Event": kinds}
        )


def _edit_rows(workspace: Workspace, option: str, kinds: dict[str, Any]) -> None:
    headings, rows = data.TYPED_HEADINGS[option], getattr(workspace.options, option)
    key = f"{option}-{hash(workspace.dataset):x}"

    def submit() -> None:
        state = st.session_state[key]
        kept = [
            dict(zip(headings, row, strict=True)) | state["edited_rows"].get(position, {})
            for position, row in enumerate(rows)
            if position not in state["deleted_rows"]
        ]
        typed = (_texts(row, headings) for row in kept + state["added_rows"])
        revise(workspace, workspace, **{option: tuple(filter(any, typed))})

    table = pd.DataFrame(list(rows), columns=headings, dtype="str")
    for heading in headings:
        if heading.lower().endswith("date"):
            table[heading] = pd.to_datetime(table[heading], errors="coerce", format="ISO8601")
        elif heading == "Day":
            table[heading] = pd.to_numeric(table[heading], errors="coerce").astype(float)
    patients = st.column_config.SelectboxColumn(options=list(workspace.dataset.patients.index), required=True)
    with st.form(option, border=False):
        config = kinds | {"Patient": patients}
        st.data_editor(
            table, key=key, num_rows="dynamic", hide_index=True, column_config=config, placeholder=""
        )
        st.form_submit_button("Apply the changes", type="primary", on_click=submit)


def _texts(row: Mapping[str, Any], headings: Sequence[str]) -> _Row:
    """The editor gives a date with a time of day, and None for an empty cell."""
    texts = ("" if row.get(heading) is None else str(row[heading]) for heading in headings)
    return tuple(
        text[:10] if name.lower().endswith("date") else text
        for name, text in zip(headings, texts, strict=True)
    )
