"""The kinds of file that games are read from."""
