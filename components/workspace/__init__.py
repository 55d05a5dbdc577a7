"""One user's state: what they loaded and chose, what was derived from that, and the file that saves it."""

from dsafit.components.workspace.choices import View, Work
from dsafit.components.workspace.state import Workspace

__all__ = ["View", "Work", "Workspace"]
