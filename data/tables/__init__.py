"""The second step of a reading: from a grid to the tables in it, and what their rows and columns are."""
