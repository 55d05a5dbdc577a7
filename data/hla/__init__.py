"""HLA names, and which beads a donor's type points to."""
