"""The frame around every page: title, navigation and the data source."""

import streamlit as st

from components.pages.fit import show_fit
from components.sidebar import show_data_source
from components.workspace import current_workspace

# Inline, since Streamlit fetches its named icons from another host.
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#1F6FB5"/>'
    '<path d="M7 7c3 0 3 18 8 18 3 0 3-5 6-5 2 0 2 2 5 2" fill="none" stroke="#fff" stroke-width="3"'
    ' stroke-linecap="round"/></svg>'
)


def main() -> None:
    st.set_page_config(page_title="dsafit", page_icon=ICON, layout="wide", initial_sidebar_state=280)
    pages = [
        st.Page(show_fit, title="Fit", url_path="fit", default=True),
    ]
    page = st.navigation(pages, position="top")
    show_data_source(current_workspace())
    page.run()
