"""What one viewpoint is shown of a record."""
