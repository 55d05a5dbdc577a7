"""What surrounds the pages, and the controls and elements that they share."""
