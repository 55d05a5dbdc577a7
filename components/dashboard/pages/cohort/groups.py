"""The tab that compares groups."""

from contextlib import suppress

import streamlit as st

from dsafit.components.cohort import findings, group_findings, grouping
from dsafit.components.cohort.figures.groups import dynamics_sheet, quantities_sheet
from dsafit.components.cohort.study import Groups, Study, compare
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.display import escaped, show_table
from dsafit.components.dashboard.pages.cohort.sheets import show_sheet
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace
from dsafit.models import ORDERS
from dsafit.models.cohort import MOST_GROUPS

_ONE_ORDER = (
    "θ, dissipation rate and frequency mean something else at each order, so all series are compared at one. "
    "It starts at the order that the evidence recommends."
)


def compared_order(workspace: Workspace, study: Study) -> int:
    return study.order_to_compare(workspace.view.compared_order)


def _grouping(workspace: Workspace) -> str | None:
    usable = workspace.derived(grouping.usable, workspace.dataset)
    return workspace.view.group_by if workspace.view.group_by in usable else next(iter(usable), None)


def current_groups(workspace: Workspace, study: Study) -> Groups | None:
    """None until the evidence is weighed, and when the series that were analysed form no groups."""
    if not study.quick and (by := _grouping(workspace)):
        with suppress(ValueError):
            return workspace.derived(compare, study, by, compared_order(workspace, study))
    return None


def show_groups(workspace: Workspace, study: Study) -> None:
    if not (by := _grouping(workspace)):
        st.info(
            f"There are no groups to compare. Add a column such as AMR, with 2 to {MOST_GROUPS} values, to "
            "the file or to a table of patients; or name an existing column as the Group on the Data page."
        )
        return
    if study.quick:
        st.info("Groups are compared once the evidence is weighed, which tells what each series determines.")
        return
    _show_choices(workspace, study, by)
    if groups := current_groups(workspace, study):
        _show_comparison(workspace, study, groups)
    else:
        st.info("The series that could be analysed do not fall into two of these groups.")


def _show_choices(workspace: Workspace, study: Study, by: str) -> None:
    change, order = workspace.change_view, compared_order(workspace, study)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.selectbox(
            "Compare by",
            workspace.derived(grouping.usable, workspace.dataset),
            width=220,
            **bound("group-by", by, lambda name: change(group_by=name), workspace.dataset),
        )
        st.segmented_control(
            "Order of θ",
            ORDERS,
            required=True,
            help=_ONE_ORDER,
            **bound("compared-order", order, lambda order: change(compared_order=order), study),
        )


def _show_comparison(workspace: Workspace, study: Study, groups: Groups) -> None:
    unit = study.dataset.unit
    with st.container(gap="xxsmall"):
        st.markdown(f"#### {escaping.markdown(group_findings.headline(groups))}", anchors=False)
        st.markdown(
            escaping.markdown(f"{group_findings.design(study, groups)} {group_findings.reading(groups)}")
        )
    order, undetermined = groups.comparison.order, sum(groups.comparison.quantities[1].undetermined.values())
    if order > 1 and 2 * undetermined > len(groups.labels):
        st.info(f"Most series do not determine θ at order {order}. A lower order may use more of them.")
    rows = escaped(group_findings.results_table(groups, unit))
    for row, found in zip(rows, groups.comparison.quantities, strict=True):
        if found.differs:
            row.update({heading: f"**{row[heading]}**" for heading in ("Quantity", "Adjusted p")})
    show_table(rows, right=list(rows[0])[1:])
    st.caption(escaping.markdown(f"{group_findings.NOT_CAUSAL} {group_findings.method(groups)}"))
    if pairs := group_findings.pairs_table(groups, unit):
        with st.expander("Each two groups"):
            st.dataframe(pairs, hide_index=True, alt="The test of each two groups, for each quantity")

    show_sheet(workspace.derived(quantities_sheet, groups, unit), 270, more=findings.BOXES)
    show_sheet(workspace.derived(dynamics_sheet, study, groups), 330)
