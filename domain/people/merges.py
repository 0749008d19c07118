"""Two names for one player or game. A merge is an event in the log, so a rebuild keeps it."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

PLAYERS = UUID("7d0c3a52-1f0e-5b6a-9c47-706c61796572")
"""The one aggregate that holds every merge."""
GAME = "game "
"""Before a game's key, it makes the id under which that game is merged."""


class Merged(Struct, frozen=True, tag="merged", tag_field="$type"):
    """`alias` counts as `into` from now on, or with no `into` as itself again. Both are ids, not names."""

    alias: str
    into: str
    at: datetime
