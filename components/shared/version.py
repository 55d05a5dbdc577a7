"""The release, for reports and saved files."""

import tomllib
from importlib import metadata
from pathlib import Path


def version() -> str:
    project = Path(__file__).parents[2] / "pyproject.toml"  # a clone runs without being installed
    if project.exists():
        return str(tomllib.loads(project.read_text("utf-8"))["project"]["version"])
    return metadata.version("dsafit")
