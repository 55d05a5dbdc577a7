"""Fit differential-equation models to donor-specific antibody series.

The library is `dsafit.data` (laboratory files to tidy tables) and `dsafit.models` (the mathematics).
"""
