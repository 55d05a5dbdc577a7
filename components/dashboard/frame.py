"""The frame around every page: title, navigation and the data source."""

import streamlit as st

from dsafit.components.dashboard.pages.cohort import show_cohort
from dsafit.components.dashboard.pages.data import show_data
from dsafit.components.dashboard.pages.fit import show_fit
from dsafit.components.dashboard.pages.method import show_method
from dsafit.components.dashboard.pages.patient import show_patient, show_patients
from dsafit.components.dashboard.reading.questions import show_question
from dsafit.components.dashboard.reading.upload import show_upload
from dsafit.components.dashboard.saving import show_hidden, show_session_controls
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.dashboard.stylesheet import add_stylesheet
from dsafit.components.server.users import show_account

# Inline, since Streamlit fetches its named icons from another host.
_MARK = (
    '<rect width="32" height="32" rx="7" fill="#1F6FB5"/>'
    '<path d="M7 7c3 0 3 18 8 18 3 0 3-5 6-5 2 0 2 2 5 2" fill="none" stroke="#fff" stroke-width="3"'
    ' stroke-linecap="round"/>'
)
_NAME = '<text x="41" y="24" style="font: 600 23px sans-serif" fill="#2F7CC4">dsafit</text>'
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} 32" width="{0}" height="32">{1}</svg>'
ICON, LOGO = _SVG.format(32, _MARK), _SVG.format(124, _MARK + _NAME)


def show_dashboard() -> None:
    st.set_page_config(page_title="dsafit", page_icon=ICON, layout="wide", initial_sidebar_state=280)
    st.logo(LOGO, icon_image=ICON)
    add_stylesheet()
    workspace = current_workspace()
    hidden = workspace.identifiers_hidden
    pages = [
        st.Page(show_patients, title="All patients", url_path="patients"),
        st.Page(show_patient, title="Patient", url_path="patient"),
        st.Page(show_fit, title="Fit", url_path="fit", default=True),
        st.Page(show_cohort, title="Cohort", url_path="cohort"),
        st.Page(show_hidden if hidden else show_data, title="Data", url_path="data"),
        st.Page(show_method, title="Method", url_path="method"),
    ]
    page = st.navigation(pages, position="top")
    with st.sidebar:
        show_account()
    show_session_controls(workspace)
    if hidden:  # both name files and quote cells
        st.sidebar.caption("Identifiers and dates are hidden. Show them again to add files.")
    else:
        with st.sidebar:
            show_upload(workspace)
        show_question(workspace)
    page.run()
