"""Read models across records."""
