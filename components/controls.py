"""Widgets that show the workspace's value and write changes back to it, so that state has one home."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """A widget's keyword arguments: `st.toggle("Log axis", **bound("log", view.log_axis, set_log))`."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
