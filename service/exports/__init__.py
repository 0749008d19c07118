"""Files that are made to be taken away."""
