"""The sidebar's controls that several pages share."""

import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.patient.wording import GLOSSARY
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace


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
    meaning = "The level under which your laboratory calls an antibody negative. It never changes a fit."
    _choose_level(workspace, "cutoff", "Cut-off", meaning, mfi_step=100.0)


def choose_saturation(workspace: Workspace) -> None:
    _choose_level(workspace, "saturation", "Saturation from", GLOSSARY["Saturation"], mfi_step=1000.0)


def _choose_level(workspace: Workspace, field: str, label: str, meaning: str, mfi_step: float) -> None:
    level, unit = getattr(workspace.work, field), workspace.dataset.unit
    st.sidebar.number_input(
        f"{label} ({escaping.markdown(unit)})",
        value=level,
        step=mfi_step if unit == "MFI" else 1.0,
        format="%g",
        help=meaning,
        **bound(field, level, lambda level: workspace.change_work(**{field: level})),
    )
