"""Going from one page to another."""

from typing import NoReturn

import streamlit as st


def go_to(url_path: str) -> NoReturn:
    """Streamlit knows a page by its path, so the pages need not import each other."""
    st.switch_page(st.Page(lambda: None, title=url_path, url_path=url_path))
