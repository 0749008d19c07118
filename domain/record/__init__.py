"""The `Record` aggregate: one game's immutable events, and what they fold to."""
