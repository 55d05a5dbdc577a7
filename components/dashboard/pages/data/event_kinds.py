"""The kinds that each event's text was taken to name, for the user to correct."""

import pandas as pd
import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import revise
from dsafit.components.workspace import Workspace


def show_event_kinds(workspace: Workspace) -> None:
    events = workspace.dataset.events
    named = events.groupby("text", sort=False)["kind"].agg(set)
    counts = events.drop_duplicates(["patient", "day", "text"])["text"].value_counts()
    table = pd.DataFrame(
        {
            "Text": named.index,
            "Kinds": [[kind for kind in data.EVENT_KINDS if kind in kinds] for kinds in named],
            "Events": counts[named.index].to_numpy(),
        }
    )
    columns = {"Kinds": st.column_config.MultiselectColumn(options=data.EVENT_KINDS, width="large")}
    key = f"event-kinds-{hash(workspace.dataset):x}"

    def submit() -> None:
        corrected = dict(workspace.options.event_kinds)
        for row, changes in st.session_state[key]["edited_rows"].items():
            corrected[named.index[int(row)]] = tuple(changes["Kinds"] or ())
        revise(workspace, workspace, event_kinds=tuple(corrected.items()))

    st.caption("Double-click a text's kinds to change them. The change holds for every event with that text.")
    with st.form("event-kinds", border=False):
        st.data_editor(table, key=key, hide_index=True, disabled=["Text", "Events"], column_config=columns)
        st.form_submit_button("Use these kinds", type="primary", on_click=submit)
