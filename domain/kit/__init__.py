"""What a game is written with. `tablescribe.kit` names the part that is public."""
