"""The workspace of the browser tab that is being served."""

import streamlit as st

from dsafit.components.server.users import shared_executor
from dsafit.components.workspace import Workspace


def current_workspace() -> Workspace:
    """It is freed when the user has left."""
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace(shared_executor())
    workspace: Workspace = st.session_state["workspace"]
    return workspace
