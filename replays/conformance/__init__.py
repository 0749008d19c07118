"""What must hold of any game, checked over seeded machine play. It shows consistency, not fidelity."""
