"""A small page on the real server wiring. It shows what its session holds, and fails on request."""

import gc
import logging
import os
import warnings

import streamlit as st

from dsafit.components.server.users import current_user, shared_executor, show_account
from dsafit.components.server.wiring import server_options


class Held(str):
    """Stands for a user's data."""


def main():
    show_account()
    wish = st.query_params.get("wish")
    if "keep" in st.query_params:
        st.session_state.held = Held(st.query_params["keep"])
        st.session_state.held.cycle = st.session_state.held
        st.button("holds it too", on_click=st.session_state.held.upper)
    held = str(st.session_state.get("held", ""))
    st.text(f"user={current_user()}")
    st.text(f"held={held}")
    st.download_button("now", f"{held} now")
    st.download_button("on click", lambda: f"{held} on click")
    if wish == "census":
        st.text(f"in memory={[str(item) for item in gc.get_objects() if isinstance(item, Held)]}")
    if wish == "worker":
        st.text(f"niceness={shared_executor().submit(os.nice, 0).result() - os.nice(0)}")
    if wish == "bad-download":
        st.download_button("fails", lambda: float(held))
    if wish == "fail":
        warnings.warn(f"cannot read {held}", stacklevel=1)
        logging.getLogger("some.library").warning("cannot read %s", held)
        try:
            float(held)
        except ValueError as error:
            raise KeyError(held) from error


app = st.App(main, **server_options())
