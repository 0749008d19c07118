"""What a link can do to a record. Each checks the link's rights, whether a route or a command calls it."""
