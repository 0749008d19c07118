"""Our own games. Each is a plugin like any other, and imports only `tablescribe.kit`."""
