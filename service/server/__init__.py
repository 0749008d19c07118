"""The server process: what stands between a socket and the API."""
