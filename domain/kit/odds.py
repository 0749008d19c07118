"""What a game can tell a seat of a battle before it is joined."""

from msgspec import Struct


class Odds(Struct, frozen=True):
    """`battle` names it, and `chance` is that of its going the seat's way, which `meaning` puts in words.

    `detail` is a sentence on what it costs, or on what was supposed.
    """

    battle: str
    chance: float
    meaning: str
    detail: str = ""
