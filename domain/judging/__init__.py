"""Putting a record right: corrections, take-backs, disputes and rulings. Each only appends events."""
