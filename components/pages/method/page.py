"""The Method page from top to bottom."""

import streamlit as st

from components.pages.method.example import show_example
from components.pages.method.orders import show_orders
from components.wording.terms import RESEARCH_ONLY


def show_method() -> None:
    show_example()
    st.divider()
    show_orders()
    st.caption(RESEARCH_ONLY)
