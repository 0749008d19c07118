"""Tournaments and leagues. In the code an event is a stored fact, so one of these is a `Competition`."""
