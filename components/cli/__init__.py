"""The `dsafit` command, one module for each subcommand."""
