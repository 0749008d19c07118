"""The outside: storage, access, the API, live streams, commands and pages."""
