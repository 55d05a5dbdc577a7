"""The Method page: a guided example, and sliders that show what each order can do."""

import streamlit as st

from components.clinic.wording import RESEARCH_ONLY
from components.pages.method.example import show_example
from components.pages.method.orders import show_orders


def show_method() -> None:
    show_example()
    st.divider()
    show_orders()
    st.caption(RESEARCH_ONLY)
