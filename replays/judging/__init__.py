"""What a judge, a scribe or a player is shown of corrections and disputes, from one viewpoint."""
