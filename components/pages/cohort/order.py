"""The tab that sets the thesis's choice of order beside the evidence's."""

import streamlit as st

from components import escaping
from components.cohort import findings
from components.cohort.study import Study
from components.display import markdown_table
from components.figures.cohort.boxes import MOST_POINTS
from components.figures.cohort.order import order_sheet
from components.pages.cohort.sheets import show_sheet
from components.workspace import Workspace
from models import days_needed
from models.cohort import SIMULATIONS


def show_order(workspace: Workspace, study: Study) -> None:
    if short := len(study.included) - study.thesis.nrmse.test.n:
        text = (
            f"{short:,} of the {len(study.included):,} series are too short for M3, which needs "
            f"{days_needed(3)} days in the window, and so are not in its comparison with M2. The Series tab "
            "lists them."
        )
        if 2 * short > len(study.included):
            st.info(text)
    sheet = workspace.derived(order_sheet, study)
    if sheet.tiles:
        show_sheet(sheet, 330)
    if rows := findings.order_table(study):
        st.markdown(markdown_table(rows, right=["M1", "M2", "M3"]), width=620)
    notes = [text] if 0 < 2 * short <= len(study.included) else []
    if study.thesis.gains_under_m2.size:
        notes.append(
            f"“If M2 were true” holds {SIMULATIONS} simulations of each series from its own M2, on its own "
            "days and noise: the gain that M3 makes by chance."
        )
    notes += [findings.NEEDS] if study.vote else []
    if sheet.tiles:
        notes.append(
            f"{findings.BOXES} Each point is a series; at most {MOST_POINTS} are drawn beside a box."
        )
    st.caption(escaping.markdown(" ".join(notes)))
