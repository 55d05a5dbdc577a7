"""The thesis's linear equations: the search region, the search, best fits and exact solutions."""
