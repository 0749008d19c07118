"""The referee for Python programs, and the reading of files that the commands share with it."""
