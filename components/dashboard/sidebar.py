"""The sidebar's controls that several pages share."""

import math
from collections.abc import Callable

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
    dataset, (patient, antibody) = workspace.dataset, workspace.view.series
    st.sidebar.selectbox(
        "Antibody",
        [
            trace
            for name in dataset.antibodies[patient]
            for trace in (name, *dataset.dilutions.get((patient, name), []))
        ],
        filter_mode="contains",
        **bound(
            "antibody",
            antibody,
            lambda antibody: workspace.change_view(series=(patient, antibody)),
            (patient, dataset),
        ),
    )
    return antibody


def choose_cutoff(workspace: Workspace) -> None:
    meaning = (
        'The level under which your laboratory calls an antibody negative. A result of "neg" is below it; '
        "it changes no other sample or fit."
    )
    _choose_level(
        workspace, "Cut-off", workspace.levels.cutoff, workspace.set_cutoff, meaning, mfi_step=100.0
    )


def choose_saturation(workspace: Workspace) -> None:
    def change(level: float | None) -> None:
        workspace.change_work(saturation=level)

    level, meaning = workspace.levels.saturation, GLOSSARY["Saturation"]
    _choose_level(workspace, "Saturation from", level, change, meaning, mfi_step=1000.0)


def _choose_level(
    workspace: Workspace,
    label: str,
    level: float,
    change: Callable[[float | None], None],
    meaning: str,
    mfi_step: float,
) -> None:
    def typed(level: float | None) -> None:
        if level is None or level >= 0:
            change(level)
        else:
            st.session_state["refused-level"] = label

    unit = workspace.dataset.unit
    st.sidebar.number_input(
        f"{label} ({escaping.markdown(unit)})",
        value=None,  # so that it can be emptied
        placeholder="None",
        step=mfi_step if unit == "MFI" else 1.0,
        format="%g",
        help=meaning,
        **bound(label, level if math.isfinite(level) else None, typed),
    )
    with st.sidebar.container():
        if st.session_state.get("refused-level") == label:
            del st.session_state["refused-level"]
            st.warning("It cannot be negative, so it was left as it was.")
