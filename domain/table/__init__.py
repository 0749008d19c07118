"""The plain data of any game: positions, actions, facts, and the filter that they leave through."""
