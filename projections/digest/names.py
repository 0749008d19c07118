"""Recognising one name however it is typed."""

import re
from hashlib import sha256

from tablescribe.domain.people.names import folded

LONGEST_KEY = 80
_PLAYER_ID = re.compile(r"p-[0-9a-f]{16}")


def name_id(name: str) -> str:
    """Stands for a name in totals and ratings, which then hold no name that could need removing."""
    return sha256(folded(name).encode(errors="replace")).hexdigest()[:16] if name else ""


def player_id(name_or_id: str) -> str:
    return name_or_id if _PLAYER_ID.fullmatch(name_or_id) else f"p-{name_id(name_or_id)}"


def slug(words: str) -> str:
    """A title as an id: "Ticket to  Ride" is "ticket-to-ride"."""
    return "-".join(words.casefold().split())[:LONGEST_KEY]
