"""The sidebar's upload, paste box and template."""

from itertools import count

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import add_files, discard, pending
from dsafit.components.shared import numbers
from dsafit.components.workspace import Workspace

TEMPLATE = """patient,antibody,day,mfi,limit,group
SYNTHETIC-1,A2,-1,5200,,AMR
SYNTHETIC-1,A2,12,20000,above,AMR
SYNTHETIC-1,A2,15,11800,,AMR
SYNTHETIC-1,A2,19,6100,,AMR
SYNTHETIC-1,A2,26,2400,,AMR
SYNTHETIC-1,A2,40,900,,AMR
SYNTHETIC-1,A2,70,500,below,AMR
"""
_HELP = (
    "Spreadsheets (CSV, text, xlsx, xls, ods), HLA Fusion and MATCH IT! exports, and HAML, with any side "
    "tables. Each upload is added to what is loaded; the Data page lists the files."
)


def show_upload(workspace: Workspace) -> None:
    # A new key empties the widget, so that the workspace alone holds the files.
    key = f"upload-{st.session_state.setdefault('uploads', 0)}"

    def take_files() -> None:
        st.session_state["uploads"] += 1
        if files := st.session_state[key]:
            add_files(workspace, [data.Source(file.name, file.getvalue()) for file in files])

    st.file_uploader("Your files", accept_multiple_files=True, key=key, on_change=take_files, help=_HELP)
    with st.container(horizontal=True, gap="small", vertical_alignment="center"):
        box = st.popover("Paste", type="tertiary", key="paste-box", on_change="rerun")
        with box, st.form("paste", border=False, clear_on_submit=True):
            st.text_area("Paste or type cells, with their headings", key="pasted", height=200, width=420)
            st.form_submit_button(
                "Read these cells", type="primary", on_click=_take_pasted, args=(workspace,)
            )
        st.download_button(
            "Template", TEMPLATE, "dsafit-template.csv", "text/csv", on_click="ignore", type="tertiary"
        )
        if workspace.sources:
            with st.popover("Clear", type="tertiary"):
                st.write("This removes your files and all changes to them, and shows the demo cohort.")
                st.button("Clear and show the demo", type="primary", on_click=_clear, args=(workspace,))
    if warnings := len(workspace.dataset.warnings):
        st.warning(f"{numbers.counted(warnings, 'point')} to check on the Data page.")


def _take_pasted(workspace: Workspace) -> None:
    st.session_state["paste-box"] = False
    taken = {source.name for source in (*workspace.sources, *(pending() or workspace).sources)}
    name = next(name for number in count(1) if (name := f"Pasted {number}") not in taken)
    add_files(workspace, [data.Source(name, st.session_state["pasted"].encode(errors="replace"))])


def _clear(workspace: Workspace) -> None:
    discard()
    workspace.show_demo()
