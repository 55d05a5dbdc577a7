"""Widgets that show the workspace's value and write changes back to it, so that state has one home."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st


def bound(key: str, value: Any, on_change: Callable[[Any], object], scope: Hashable = None) -> dict[str, Any]:
    """A widget's keyword arguments: `st.toggle("Log axis", **bound("log", view.log_axis, set_log))`.

    `scope` is whatever the value belongs to, such as a series. During quick clicks the browser sends back
    the value that it still shows, which must not count as a change to the next series.
    """
    if scope is not None:
        key = f"{key}-{hash(scope):x}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
