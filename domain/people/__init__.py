"""The people who play, across records."""
