"""The Data page: how the files were understood, and the means to correct that."""

from dsafit.components.dashboard.pages.data.page import show_data

__all__ = ["show_data"]
