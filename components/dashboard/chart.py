"""Puts a Plot on the page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import plotly.graph_objects as go
import streamlit as st

from dsafit.components.dashboard.session import current_workspace
from dsafit.components.plotting import plotly_figure
from dsafit.components.plotting.layers import SYNTHETIC
from dsafit.components.plotting.plot import Plot, ZoomBox
from dsafit.components.plotting.zoom import tidy_box

# No camera: its picture lacks the page's font, which cuts the ends off the legend's numbers.
CONFIG = {"displayModeBar": False, "showTips": False}


class _Finished(go.Figure):  # type: ignore[misc]
    """Streamlit validates a dict, which takes longer than the rest of a click, but trusts a Figure."""

    def __init__(self, spec: plotly_figure.Spec) -> None:
        self._spec = spec

    def to_dict(self) -> plotly_figure.Spec:
        return self._spec


def show_plot(
    plot: Plot,
    key: str,
    height: int = 360,
    on_drag: Callable[[ZoomBox], None] | None = None,
) -> None:
    """A plot of the demo cohort is stamped as synthetic."""

    def dragged() -> None:
        for box in st.session_state[key]["selection"]["box"][-1:]:
            with suppress(ValueError):  # a drag along a line encloses nothing
                if on_drag:
                    on_drag(tidy_box(box["x"], box["y"]))

    if current_workspace().dataset.synthetic:
        plot = replace(plot, stamp=SYNTHETIC)
    st.plotly_chart(
        _Finished(plotly_figure.figure(plot, height, selectable=on_drag is not None)),
        key=key,
        height=height,
        theme=None,
        on_select=dragged if on_drag else "ignore",
        selection_mode="box",
        config=CONFIG,
        alt=plot.description,
    )
