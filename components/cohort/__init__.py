"""The cohort study as the page and the command line share it: who is in it, its words, tables and files."""
