"""Recognising one name however it is typed."""

import re
from functools import lru_cache
from hashlib import sha256

from tablescribe.domain.people.names import as_spelt, folded

LONGEST_KEY = 80
NAMES_KEPT = 4_096
_PLAYER_ID = re.compile(r"p-[0-9a-f]{16}")


def name_id(name: str) -> str:
    """Stands for a name in totals and ratings, which then hold no name that could need removing."""
    return name and _hashed(folded(name))


@lru_cache(NAMES_KEPT)
def player_id(name_or_id: str) -> str:
    return name_or_id if _PLAYER_ID.fullmatch(name_or_id) else f"p-{name_id(name_or_id)}"


@lru_cache(NAMES_KEPT)
def first_player_id(name_or_id: str) -> str:
    """As release 0.1.0 made it, for which a curly apostrophe was another letter. Its merges hold these."""
    is_curly = as_spelt(name_or_id) != folded(name_or_id)
    return f"p-{_hashed(as_spelt(name_or_id))}" if is_curly else player_id(name_or_id)


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


@lru_cache(NAMES_KEPT)
def slug(words: str) -> str:
    """A title as an id: "Ticket to  Ride" is "ticket-to-ride"."""
    return "-".join(words.casefold().split())[:LONGEST_KEY]
