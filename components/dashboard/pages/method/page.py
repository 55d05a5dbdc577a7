"""The Method page from top to bottom."""

import streamlit as st

from dsafit.components.dashboard.pages.method.example import show_example
from dsafit.components.dashboard.pages.method.orders import show_orders
from dsafit.components.shared.terms import RESEARCH_ONLY


def show_method() -> None:
    show_example()
    st.divider()
    show_orders()
    st.caption(RESEARCH_ONLY)
