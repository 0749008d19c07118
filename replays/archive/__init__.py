"""The archive: one JSON file that holds a whole record, and proves it with no server."""
