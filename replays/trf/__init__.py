"""FIDE's tournament report file: a two-player event as fixed columns of text."""
