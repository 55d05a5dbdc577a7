"""The tab that sets the thesis's choice of order beside the evidence's."""

import streamlit as st

from dsafit.components.cohort import findings
from dsafit.components.cohort.figures.order import order_sheet
from dsafit.components.cohort.study import Study
from dsafit.components.dashboard.display import show_table
from dsafit.components.dashboard.pages.cohort.sheets import show_sheet
from dsafit.components.plotting.box_plot import MOST_POINTS
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace
from dsafit.models import THESIS_MODELS, Model
from dsafit.models.cohort import SIMULATIONS

_SIMULATED = (
    f"“If M2 were true” is the gain that M3 makes by chance: for each series, the mean of {SIMULATIONS} "
    "simulations from its own M2, on its own days and noise."
)


def show_order(workspace: Workspace, study: Study) -> None:
    compared = study.thesis.nrmse.test.n
    short = len(study.included) - compared
    too_short = (
        f"{short:,} of the {len(study.included):,} series cannot carry M3, which needs samples on "
        f"{Model.M3.days_needed} days in the window. The thesis's comparison leaves out such series, and the "
        "Series tab lists them."
    )
    if short > compared:
        st.info(too_short)
    show_sheet(workspace.derived(order_sheet, study), 330)
    show_table(findings.order_table(study), right=THESIS_MODELS, width=620)
    notes = {
        findings.NEEDS: study.vote,
        _SIMULATED: study.thesis.gains_under_m2.size,
        f"{findings.BOXES} Each point is a series; at most {MOST_POINTS} are drawn for a box.": True,
        too_short: 0 < short <= compared,
    }
    st.caption("\n".join(f"- {escaping.markdown(note)}" for note, applies in notes.items() if applies))
