"""The `.game` notation, read and written."""
