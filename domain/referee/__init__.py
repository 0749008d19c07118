"""Finding the games, and deciding actions under their rules."""
