"""The opponent: one search, for any game that has an evaluation."""
