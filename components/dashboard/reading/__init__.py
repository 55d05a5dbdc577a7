"""Getting files into the workspace: the upload, and the questions that a reading raises."""
