"""The Method page: a guided example, and sliders that show what each order can do."""

from dsafit.components.dashboard.pages.method.page import show_method

__all__ = ["show_method"]
