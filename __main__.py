"""Starts the installed `dsafit` command."""

import sys
from pathlib import Path


def main() -> int:
    # The front ends say `from models import ...`, as Streamlit lets a script do, and those generic names
    # are not installed.
    sys.path.insert(0, str(Path(__file__).parent))
    from components.cli.main import main as run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(main())
