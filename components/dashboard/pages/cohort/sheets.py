"""Puts a figure of several plots on the page."""

import streamlit as st

from dsafit.components.dashboard.chart import show_plot
from dsafit.components.plotting.sheet import Sheet
from dsafit.components.shared import escaping


def show_sheet(sheet: Sheet, height: int, narrowest: int = 280, more: str = "") -> None:
    """`more` follows the sheet's own footnote."""
    with st.grid(sheet.columns, min_column_width=narrowest, gap=("small", "medium")):
        for index, (title, plot, note) in enumerate(sheet.tiles):
            with st.container(gap=None):
                st.markdown(f"**{escaping.markdown(title)}**")
                show_plot(plot, f"{sheet.title}-{index}", height)
                if note:
                    st.markdown(f":small[{escaping.markdown(note)}]")
    if sheet.tiles and sheet.footnote:
        st.caption(escaping.markdown(f"{sheet.footnote} {more}"))
