"""Plots as plain data, the pure functions that build them, and the back ends that draw them."""
