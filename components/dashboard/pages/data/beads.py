"""Which beads of an export, or antibodies of another table, are read."""

import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.reading.attempt import revise
from dsafit.components.workspace import Workspace
from dsafit.data.tidy.picks import standing_picks, with_picks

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
        wanted, donor = set(st.session_state[key]), own["donor"].iloc[0]
        earlier, _ = standing_picks(options.beads, {patient: donor})
        # Only real decisions are kept, so that the donor type still selects among beads that come later.
        open_ones = (own["match"] == "doubtful") | (own["read"] != own["bead"].isin(wanted))
        decided = {*own.loc[open_ones, "bead"], *(bead for name, bead in earlier if name == patient)}
        picks = with_picks(options.beads, patient, donor, {bead: bead in wanted for bead in decided})
        revise(workspace, workspace, beads=picks)

    st.toggle(
        "Read every patient's other beads too, whatever the donor type",
        **bound("all-beads", options.all_beads, lambda every: revise(workspace, workspace, all_beads=every)),
    )
    with st.form("beads", border=False):
        st.multiselect("Beads to read", own["bead"], own.loc[own["read"], "bead"].tolist(), key=key)
        st.form_submit_button("Use these beads", type="primary", on_click=submit)
    st.dataframe(own[list(_COLUMNS)].rename(columns=_COLUMNS), hide_index=True)
