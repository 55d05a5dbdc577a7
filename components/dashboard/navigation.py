"""Going to another page, to see a series there."""

from typing import NoReturn

import streamlit as st

from dsafit.components.workspace import Workspace
from dsafit.data import SeriesKey


def go_to(url_path: str, workspace: Workspace, series: SeriesKey) -> NoReturn:
    """Streamlit knows a page by its path, so the pages need not import each other."""
    workspace.change_view(series=series)
    st.switch_page(st.Page(lambda: None, title=url_path, url_path=url_path))
