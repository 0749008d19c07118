"""Lessons: their source files, what a learner is shown, and the verdict on a try."""
