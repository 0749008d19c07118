"""Records tabletop games move by move, audits disputed rulings and replays games as tutorials."""
