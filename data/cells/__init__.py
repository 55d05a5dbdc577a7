"""What a cell's text means: numbers, limits, days and dates, in the conventions that its file shows."""
