"""Plots as plain data, their insets, and the two back ends that draw them."""
