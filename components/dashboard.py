"""The frame around every page: title, navigation and the data source."""

import streamlit as st

from components.pages.fit import show_fit
from components.server.users import show_account
from components.sidebar import show_data_source
from components.workspace import current_workspace

# Inline, since Streamlit fetches its named icons from another host.
_MARK = (
    '<rect width="32" height="32" rx="7" fill="#1F6FB5"/>'
    '<path d="M7 7c3 0 3 18 8 18 3 0 3-5 6-5 2 0 2 2 5 2" fill="none" stroke="#fff" stroke-width="3"'
    ' stroke-linecap="round"/>'
)
_NAME = '<text x="41" y="24" style="font: 600 23px sans-serif" fill="#2F7CC4">dsafit</text>'
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} 32" width="{0}" height="32">{1}</svg>'
ICON, LOGO = _SVG.format(32, _MARK), _SVG.format(124, _MARK + _NAME)

# What no theme option can say: narrow margins, wide tables, and a chart as tall as the window allows.
STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding-inline: 2.5rem; }
[data-testid="stMarkdown"] table { width: 100%; }
.st-key-fit-tab { min-height: 34rem; }  /* so that the page does not jump between tabs */
.st-key-fills-window, div:has(> .st-key-fills-window) {
    height: clamp(380px, 100vh - 310px, 760px) !important;
    flex: none !important;
}
</style>"""


def main() -> None:
    st.set_page_config(page_title="dsafit", page_icon=ICON, layout="wide", initial_sidebar_state=280)
    st.logo(LOGO, icon_image=ICON)
    st.html(STYLE)
    pages = [
        st.Page(show_fit, title="Fit", url_path="fit", default=True),
    ]
    page = st.navigation(pages, position="top")
    with st.sidebar:
        show_account()
    show_data_source(current_workspace())
    page.run()
