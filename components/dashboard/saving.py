"""Beside the navigation: the identifier switch, the unsaved-work mark, and save and reopen."""

from functools import partial

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.reading.attempt import discard
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.anonymous import anonymous
from dsafit.components.workspace.saved_file import reopen_in, save

MARK_FRAGMENT = "unsaved-mark"  # another fragment that changes the work must rerun this one too
HIDING = (
    "For an audience: patients become Patient 1, 2 and so on, dates become days, and free text is left out, "
    "on every page and in every download."
)
# It looks for the mark only when the tab is about to go, so it is installed once.
ASK_BEFORE_LEAVING = """<script>
window.onbeforeunload = (event) => {
    if (document.querySelector(".st-key-unsaved")) event.preventDefault();
};
</script>"""


def show_session_controls(workspace: Workspace) -> None:
    with st.container(
        key="session", horizontal=True, horizontal_alignment="right", vertical_alignment="center"
    ):
        st.html(ASK_BEFORE_LEAVING, unsafe_allow_javascript=True, width="content")
        with st.container(width="content"):  # a fragment would take the whole row
            _show_mark(workspace)
        switch = bound("hide-identifiers", workspace.identifiers_hidden, workspace.hide_identifiers)
        st.toggle("Hide identifiers", help=HIDING, **switch)
        menu = st.popover("Save or reopen", size="small", key="saving", on_change="rerun")
        if menu.open:
            with menu, st.container(width=330):
                _show_save(workspace)
                _show_reopen(workspace)


def show_hidden() -> None:
    """In place of the Data page."""
    st.info("This page shows your files as they are, so it is closed while identifiers are hidden.")


@st.fragment(key=MARK_FRAGMENT)
def _show_mark(workspace: Workspace) -> None:
    with st.container(key="unsaved" if workspace.unsaved else "saved"):
        if workspace.unsaved:
            st.badge("Unsaved work", color="orange")


def _show_save(workspace: Workspace) -> None:
    hidden = workspace.identifiers_hidden
    st.download_button(
        "Save a copy without identifiers" if hidden else "Save this analysis",
        partial(_saved_file, workspace, hidden),
        file_name="dsafit-analysis-anonymous.json" if hidden else "dsafit-analysis.json",
        mime="application/json",
        on_click="ignore" if hidden else workspace.mark_saved,
        type="primary",
    )
    st.caption(
        "To save the analysis itself, or to reopen one, show the identifiers again."
        if hidden
        else "One file with your data and all your choices. Keep it as you would the data itself."
    )


def _saved_file(workspace: Workspace, hidden: bool) -> bytes:
    """Made on the click, so that it holds changes made since the button was drawn."""
    if hidden != workspace.identifiers_hidden:
        raise RuntimeError("The identifier switch moved during the download.")
    work, view = workspace.work, workspace.view
    return save(*anonymous(work, view, workspace.dataset)) if hidden else save(work, view)


def _show_reopen(workspace: Workspace) -> None:
    if workspace.identifiers_hidden:
        return
    # A new key empties the box, so that the same file can be opened again.
    key = f"reopen-{st.session_state.setdefault('reopenings', 0)}"

    def chosen() -> None:
        if file := st.session_state[key]:
            st.session_state["reopenings"] += 1
            try:
                reopen_in(workspace, file.getvalue())
                discard()  # a question about other files
                st.session_state["saving"] = False
                st.toast("The saved analysis is open.")
            except data.InputError as error:
                st.session_state["not-reopened"] = str(error)

    st.file_uploader("Reopen a saved analysis", type="json", key=key, on_change=chosen)
    if problem := st.session_state.pop("not-reopened", None):
        st.error(escaping.markdown(problem))
    elif workspace.unsaved:
        st.caption("It replaces the work that is open now, which is not saved.")
