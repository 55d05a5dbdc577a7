"""Which beads of an export are read."""

import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.reading.attempt import revise
from dsafit.components.workspace import Workspace

_COMBINATIONS = {"separate": "Each is its own series", "highest": "Take the highest", "mean": "Take the mean"}
_VALUES = {"corrected": "Background-corrected", "raw": "Raw"}
_COLUMNS = {
    "read": "Read",
    "bead": "Bead",
    "match": "Match",
    "antigen": "Donor antigen",
    "reason": "Why",
    "highest": "Highest MFI",
}


def show_beads(workspace: Workspace) -> None:
    beads, options = workspace.dataset.beads, workspace.options
    first, second, third = st.columns(3)
    patient = first.selectbox("Beads of patient", beads["patient"].unique())
    second.selectbox(
        "Several beads for one donor antigen",
        _COMBINATIONS,
        format_func=_COMBINATIONS.__getitem__,
        **bound("combine", options.combine, lambda how: revise(workspace, workspace, combine=how)),
    )
    third.selectbox(
        "Where an export has both",
        _VALUES,
        format_func=_VALUES.__getitem__,
        **bound("basis", options.values, lambda basis: revise(workspace, workspace, values=basis)),
    )
    own = beads[beads["patient"] == patient].sort_values(["read", "highest"], ascending=False)
    key = f"beads-{hash((patient, workspace.dataset)):x}"

    def submit() -> None:
        others = [choice for choice in options.beads if choice[0] != patient]
        wanted = set(st.session_state[key])
        # Only real decisions are kept, so that a donor type given later still selects beads.
        open_ones = own["match"].isin(["doubtful"]) | (own["read"] != own["bead"].isin(wanted))
        decided = set(own.loc[open_ones, "bead"]) | {
            bead for name, bead, _ in options.beads if name == patient
        }
        revise(
            workspace,
            workspace,
            beads=(*others, *((patient, bead, bead in wanted) for bead in sorted(decided))),
        )

    with st.form("beads", border=False):
        st.multiselect("Beads to read", own["bead"], own.loc[own["read"], "bead"].tolist(), key=key)
        st.form_submit_button("Use these beads", type="primary", on_click=submit)
    st.dataframe(own[list(_COLUMNS)].rename(columns=_COLUMNS), hide_index=True)
