"""Bringing files in: what they would add, storing what is new, and taking an import back."""
