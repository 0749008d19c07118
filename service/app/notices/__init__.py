"""Telling people what waits for them, and the operator's programs what has happened."""
