"""Who may come in: the gate, and the two sources of identity that it can ask."""
