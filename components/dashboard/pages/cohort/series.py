"""The tabs that show single series, and lead to their Fit pages."""

from typing import Any

import pandas as pd
import streamlit as st

from dsafit.components.cohort import tables
from dsafit.components.cohort.figures.series import (
    MOST_TYPICAL,
    Choice,
    fits_sheet,
    shown_model,
    small_plot,
    typical_choices,
)
from dsafit.components.cohort.study import Study
from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.navigation import go_to
from dsafit.components.dashboard.pages.cohort.groups import compared_order, current_groups
from dsafit.components.dashboard.pages.cohort.sheets import show_sheet
from dsafit.components.plotting.sheet import Sheet
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace

GALLERY_SIZE = 12
_FORMATS = {"NRMSE": "%.3f", "Leave-one-out": "%.3f", "Free energy": "%.1f", "Log evidence": "%.1f"}


def _chosen(workspace: Workspace, study: Study) -> tuple[Choice, ...]:
    return typical_choices(study, workspace.view.typical, workspace.work.boxes)


def typical_sheet(workspace: Workspace, study: Study) -> Sheet:
    return workspace.derived(fits_sheet, study, _chosen(workspace, study))


def show_typical_fits(workspace: Workspace, study: Study) -> None:
    chosen = [key for key, _ in _chosen(workspace, study)]
    st.multiselect(
        "Series",
        list(study.included),
        format_func=", ".join,
        max_selections=MOST_TYPICAL,
        label_visibility="collapsed",
        placeholder="Choose the series to show",
        **bound("typical", chosen, lambda keys: workspace.change_view(typical=tuple(keys)), study.dataset),
    )
    boxes = "To change a series' zoom boxes, draw them on its Fit page."
    show_sheet(typical_sheet(workspace, study), 380, narrowest=440, more=boxes)


def show_series_table(workspace: Workspace, study: Study) -> None:
    groups, order = current_groups(workspace, study), compared_order(workspace, study)
    _show_rows(workspace, workspace.derived(tables.series_table, study, groups, order), "cohort-series")
    source = "best fits" if study.quick else "posterior medians"
    st.caption(
        "Click a heading to sort, and scroll sideways for more. NRMSE is that of least squares. "
        f"Quantities are {source}; an empty one is not determined by the series."
    )
    show_left_out(workspace, study)


def show_left_out(workspace: Workspace, study: Study) -> None:
    table = workspace.derived(tables.left_out_table, study)
    if len(table):
        st.markdown(f"#### Left out: {len(table):,} series", anchors=False)
        _show_rows(workspace, table, "cohort-left-out")


def _show_rows(workspace: Workspace, table: pd.DataFrame, key: str) -> None:
    columns: dict[str, Any] = {
        heading: st.column_config.NumberColumn(format=_format_of(heading, table[heading]))
        for heading in table.select_dtypes("float").columns
    }
    columns |= {heading: st.column_config.TextColumn(pinned=True) for heading in ("Patient", "Antibody")}
    columns["Fit"] = st.column_config.ButtonColumn("Fit page", pinned=True, type="tertiary", key=key)
    st.dataframe(
        table.assign(Fit="Open"),
        column_order=["Fit", *table.columns],
        column_config=columns,
        hide_index=True,
        placeholder="",
        alt="One row for each series, with a button that opens its Fit page",
    )
    if click := st.session_state.get(key):
        go_to("fit", workspace, (table["Patient"].iloc[click.row], table["Antibody"].iloc[click.row]))


def _format_of(heading: str, column: "pd.Series[float]") -> str:
    fixed = (form for start, form in _FORMATS.items() if heading.startswith(start))
    return next(fixed, "%.0f" if column.abs().median() >= 100 else "%.3g")


def show_gallery(workspace: Workspace, study: Study) -> None:
    keys = list(study.included)
    pages = -(-len(keys) // GALLERY_SIZE)
    with st.container(horizontal=True, vertical_alignment="center"):
        first = GALLERY_SIZE * (st.pagination(pages, key=f"gallery-{pages}", persist_state="session") - 1)
        curve = "the model with the lowest NRMSE" if study.quick else "the recommended model"
        unit = escaping.markdown(study.dataset.unit)
        st.caption(f"{unit} by day, with the curve of {curve}. Click a name to open its Fit page.")
    with st.grid(4, min_column_width=290, gap="small"):
        for index, key in enumerate(keys[first : first + GALLERY_SIZE]):
            summary = study.included[key]
            with st.container(gap=None):
                label = f"{escaping.markdown(', '.join(key))} · {shown_model(summary)}"
                if st.button(label, key=f"open-{first + index}", width="stretch", size="small"):
                    go_to("fit", workspace, key)
                show_plot(workspace.derived(small_plot, summary), f"gallery-plot-{index}", 220)
