"""The Fit page from top to bottom."""

from components import sidebar
from components.workspace import current_workspace


def show_fit() -> None:
    workspace = current_workspace()
    sidebar.choose_patient(workspace)
    sidebar.choose_antibody(workspace)
