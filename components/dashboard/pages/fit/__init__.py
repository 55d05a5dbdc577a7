"""The Fit page: one series, its models and how sure they are."""

from dsafit.components.dashboard.pages.fit.page import show_fit

__all__ = ["show_fit"]
