"""The `dsafit` command: its subcommands, the options that they share, and what they print."""
