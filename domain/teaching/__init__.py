"""Lessons, as they are stored."""
