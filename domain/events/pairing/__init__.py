"""Who sits where in the next round. `systems.next_round` is the way in."""
