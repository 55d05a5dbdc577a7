"""The sidebar's controls that several pages share."""

import streamlit as st

from components import escaping
from components.controls import bound
from components.upload import show_upload
from components.workspace import Workspace


def show_data_source(workspace: Workspace) -> None:
    with st.sidebar:
        show_upload(workspace)


def choose_patient(workspace: Workspace) -> str:
    antibodies = workspace.dataset.antibodies
    patient, antibody = workspace.view.series

    def change(patient: str) -> None:
        own = antibodies[patient]
        workspace.change_view(series=(patient, antibody if antibody in own else own[0]))

    st.sidebar.selectbox(
        "Patient", antibodies, filter_mode="contains", **bound("patient", patient, change, workspace.dataset)
    )
    return patient


def choose_antibody(workspace: Workspace) -> str:
    patient, antibody = workspace.view.series
    st.sidebar.selectbox(
        "Antibody",
        workspace.dataset.antibodies[patient],
        filter_mode="contains",
        **bound(
            "antibody",
            antibody,
            lambda antibody: workspace.change_view(series=(patient, antibody)),
            (patient, workspace.dataset),
        ),
    )
    return antibody


def choose_cutoff(workspace: Workspace) -> None:
    st.sidebar.number_input(
        f"Cut-off ({escaping.markdown(workspace.dataset.unit)})",
        value=workspace.work.cutoff,
        step=100.0 if workspace.dataset.unit == "MFI" else 1.0,
        format="%g",
        help="The level under which your laboratory calls an antibody negative. It never changes a fit.",
        **bound("cutoff", workspace.work.cutoff, lambda cutoff: workspace.change_work(cutoff=cutoff)),
    )
