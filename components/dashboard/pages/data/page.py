"""The Data page from top to bottom."""

import streamlit as st

from dsafit.components.dashboard import sidebar
from dsafit.components.dashboard.display import offer_csv, show_open_tab
from dsafit.components.dashboard.pages.data.beads import show_beads
from dsafit.components.dashboard.pages.data.cells import show_cells
from dsafit.components.dashboard.pages.data.draws import has_draws, show_draws
from dsafit.components.dashboard.pages.data.files import show_files
from dsafit.components.dashboard.pages.data.side_tables import show_events, show_patients
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.shared import escaping
from dsafit.components.shared.spreadsheets import tidy_csv
from dsafit.components.workspace import Workspace

MOST_ROWS = 10_000
WARNINGS_IN_VIEW = 3


def show_data() -> None:
    workspace = current_workspace()
    dataset = workspace.dataset
    sidebar.choose_cutoff(workspace)
    st.subheader("Data", anchor=False)
    sizes = {"Patients": len(dataset.patients), "Series": len(dataset.series), "Values": len(dataset.samples)}
    st.caption(" · ".join(f"{name}: {size:,}" for name, size in sizes.items()))
    if dataset.synthetic:
        st.info(
            "This is the synthetic demo cohort. Upload files to see how they are read, and to correct that."
        )
    for warning in dataset.warnings[:WARNINGS_IN_VIEW]:
        st.warning(escaping.markdown(warning))
    if more := dataset.warnings[WARNINGS_IN_VIEW:]:
        with st.expander(f"{len(more):,} more to check"):
            st.text("\n".join(more))
    parts = {
        "Files": (show_files, workspace.sources),
        "Samples": (_show_samples, True),
        "Conflicts": (_show_conflicts, len(dataset.conflicts)),
        "Graft function": (_show_measures, len(dataset.measures)),
        "Beads": (show_beads, len(dataset.beads)),
        "Patients": (show_patients, True),
        "Draw dates": (show_draws, has_draws(workspace)),
        "Events": (show_events, True),
        "Edit cells": (show_cells, workspace.sources),
    }
    shown = {name: show for name, (show, wanted) in parts.items() if wanted}
    show_open_tab(shown, workspace, key="data-tab")


def _show_samples(workspace: Workspace) -> None:
    dataset = workspace.dataset
    first = dataset.samples.head(MOST_ROWS)
    first = first.drop(columns="later")  # `time` says it as people do
    said = [name for name in first if (first[name].notna() & (first[name] != "")).any()]
    st.dataframe(
        first[said], hide_index=True, placeholder="", column_config={"date": st.column_config.DateColumn()}
    )
    if len(first) < len(dataset.samples):
        st.caption(f"The first {MOST_ROWS:,} rows. The download has them all.")
    offer_csv("Download the tidy table", lambda: tidy_csv(dataset), "samples", dataset)


def _show_measures(workspace: Workspace) -> None:
    measures = workspace.dataset.measures
    st.write("These are kept apart from the antibodies, and enter no sum or fit.")
    st.dataframe(measures.head(MOST_ROWS), hide_index=True)
    if len(measures) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} rows of {len(measures):,}.")


def _show_conflicts(workspace: Workspace) -> None:
    st.write(
        "These tables give different values for the same day. All are kept, as replicates. "
        "To drop one, empty its cell under Edit cells."
    )
    st.dataframe(workspace.dataset.conflicts.head(MOST_ROWS), hide_index=True)
