"""The button that saves the chart as a file."""

from functools import partial

import streamlit as st

from dsafit.components.plotting.plot import Plot
from dsafit.components.plotting.sheet import FIGURE_MIME_TYPES, Format
from dsafit.components.series.fit_file import fit_file, fit_file_name
from dsafit.components.workspace import Workspace

LABELS: dict[Format, str] = {"png": "PNG, for slides", "svg": "SVG, to edit", "pdf": "PDF, to print"}


def offer_figure(workspace: Workspace, plot: Plot) -> None:
    """A file is made only when its button is clicked."""
    key, unit, synthetic = workspace.view.series, workspace.dataset.unit, workspace.dataset.synthetic
    with st.popover("Save figure", key="save-figure", size="medium"), st.container(gap="xsmall"):
        for file_format, label in LABELS.items():
            st.download_button(
                label,
                partial(fit_file, plot, key, unit, file_format, synthetic),
                fit_file_name(key, unit, file_format, synthetic),
                FIGURE_MIME_TYPES[file_format],
                on_click="ignore",
                width="stretch",
            )
