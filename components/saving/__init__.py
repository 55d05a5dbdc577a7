"""Saving an analysis as one file, and reopening it."""
