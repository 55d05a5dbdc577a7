"""Front ends: the dashboard, its figures and wording, and the command line."""
