"""The use cases. Each checks a link's rights, whether a route or a command calls it."""
