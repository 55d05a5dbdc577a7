"""One user's state: what they loaded and chose, what was derived from that, and the file that saves it."""

from components.workspace.choices import View, Work
from components.workspace.state import Workspace, current_workspace

__all__ = ["View", "Work", "Workspace", "current_workspace"]
