"""Reading files from a front end: attempts, the questions that they raise, and the result as text."""
