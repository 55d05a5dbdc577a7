"""The tab with everything for a paper."""

from collections.abc import Sequence

import streamlit as st

from dsafit.components.cohort.figures.groups import dynamics_sheet, quantities_sheet
from dsafit.components.cohort.figures.order import order_sheet
from dsafit.components.cohort.files import MIME_TYPES, Offer, figure_offers, table_offers
from dsafit.components.cohort.methods import methods
from dsafit.components.cohort.study import Study
from dsafit.components.cohort.tables import all_tables
from dsafit.components.dashboard.pages.cohort.groups import compared_order, current_groups
from dsafit.components.dashboard.pages.cohort.series import typical_sheet
from dsafit.components.workspace import Workspace


def show_downloads(workspace: Workspace, study: Study) -> None:
    derived, synthetic = workspace.derived, study.dataset.synthetic
    groups = current_groups(workspace, study)
    sheets = [derived(order_sheet, study), typical_sheet(workspace, study)]
    if groups:
        sheets += [
            derived(quantities_sheet, groups, study.dataset.unit),
            derived(dynamics_sheet, study, groups),
        ]
    paragraph = derived(methods, study, groups)
    tables = derived(all_tables, study, groups, compared_order(workspace, study))
    with st.grid(2, min_column_width=380, gap="large"):
        with st.container(gap="xsmall"):
            _show_offers("Figures", figure_offers(sheets, synthetic), synthetic)
            st.caption(
                "As shown in their tabs, at most 7 inches wide. SVG and PDF are vector; PNG is 300 dpi."
            )
        with st.container(gap="xsmall"):
            _show_offers("Tables and text", table_offers(tables, paragraph), synthetic)
    st.markdown("#### Methods paragraph", anchors=False)
    st.code(paragraph, language=None, wrap_lines=True)


def _show_offers(heading: str, offers: Sequence[Offer], synthetic: bool) -> None:
    st.markdown(f"#### {heading}", anchors=False)
    for offer in offers:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(offer.title, width=190)
            for extension, make in offer.makers.items():
                name = offer.file_name(extension, synthetic)
                st.download_button(
                    extension.upper(),
                    make,
                    name,
                    MIME_TYPES[extension],
                    key=name,
                    on_click="ignore",
                    size="small",
                    width=64,
                )
