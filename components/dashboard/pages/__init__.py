"""The dashboard's pages. Each is a function of no arguments, listed in frame.py."""
