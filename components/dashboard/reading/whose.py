"""Saying whose a file is: when the reading asks, or afterwards."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import Attempt, revise
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace

MOST_FILES = 12
_UNNAMED_NOTE = "No patient is named"


def ask_whose(workspace: Workspace, attempt: Attempt, question: data.UnknownPatients) -> None:
    keys = {f"whose-{hash(file):x}": file for file in question.files[:MOST_FILES]}
    several, rest = len(keys) > 1, f"whose-rest-{hash(question.files):x}"

    def submit() -> None:
        typed = {file: st.session_state[key].strip() for key, file in keys.items()}
        shared = st.session_state[rest].strip() if several else ""
        options = attempt.options
        for file in question.files:
            options = options.answered("whose", typed.get(file) or shared, [file])
        revise(workspace, attempt, answers=options.answers)

    with st.form("whose", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if several:
                st.text_input("**Patient of all these files**", key=rest, width=220)
            for key, file in keys.items():
                label = escaping.markdown(f"Or of {file} alone" if several else f"Patient of {file}")
                st.text_input(label, key=key, width=220)
        if question.patients:
            st.caption(escaping.markdown(f"The other tables name {data.listed(question.patients)}."))
        st.form_submit_button(
            "Use these names" if several else "Use this name", type="primary", on_click=submit
        )


def name_patient(workspace: Workspace, report: data.TableReport) -> None:
    """For a table whose patient was taken from the name of its file or sheet."""
    file = report.header.file
    if not any(note.startswith(_UNNAMED_NOTE) for note in report.notes):
        return
    samples = workspace.dataset.samples
    tables = [each.header.name for each in workspace.dataset.reports if each.header.file == file]
    own = samples["table"].isin(tables)
    names = samples.loc[own, "patient"].unique().tolist()
    key = f"patient-of-{hash((file, workspace.dataset)):x}"

    def submit() -> None:
        name, options = st.session_state[key].strip(), workspace.options
        only_here = len(names) == 1 and not (samples.loc[~own, "patient"] == names[0]).any()
        moved = _moved(options, names[0], name) if only_here and name not in ("", data.BY_FILE_NAME) else {}
        revise(workspace, workspace, answers=options.answered("whose", name, [file]).answers, **moved)

    with st.form("name-patient", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            escaping.markdown(f"Patient of {file}"),
            names[0] if len(names) == 1 else "",
            key=key,
            placeholder="One name for all its sheets",
            help="Files that are given the same name are one patient's.",
            width=300,
        )
        st.form_submit_button("Use this name", on_click=submit)


def _moved(options: data.ReadOptions, old: str, new: str) -> Mapping[str, Any]:
    """What was typed or chosen under the old name goes to the new one, unless that has its own."""
    places = {option: headings.index("Patient") for option, headings in data.TYPED_HEADINGS.items()}
    if any(row[0] == new for row in options.typed_patients):
        del places["typed_patients"]
    return {
        option: tuple(
            (*row[:place], new, *row[place + 1 :]) if row[place] == old else row
            for row in getattr(options, option)
        )
        for option, place in (places | {"beads": 0}).items()
    }
