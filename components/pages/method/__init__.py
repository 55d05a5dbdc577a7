"""The Method page: a guided example, and sliders that show what each order can do."""

from components.pages.method.page import show_method

__all__ = ["show_method"]
