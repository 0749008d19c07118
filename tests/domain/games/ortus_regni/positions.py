"""Positions to start from."""

from tablescribe.domain.table.facts import ConflictSettled
from tablescribe.testing import AtTable

TWO, THREE = ("blue", "red"), ("blue", "red", "green")
DECK = "castle:6 vassal:6 monk:6 allies:3 banner:2 prince:1"


def given(*zones, seats=TWO, edition=None, **options):
    """Blue's turn in round 2, with unseen decks, empty hands, and these `set` lines."""
    game = AtTable("ortus-regni", seats, edition, **options).play("gap round 2 blue")
    return game.play("\n".join(f"set {zone}" for zone in zones)) if zones else game


def in_winchester(*zones, **options):
    return given(*zones, variant="winchester", **options)


def dealt(blue_deck="?", blue_hand="? ? ? ? ?"):
    """A game from its first line to Blue's first turn."""
    return AtTable("ortus-regni", TWO).play(f"""
        red deck ?
        blue deck {blue_deck}
        chance deal red ? ? ? ? ?
        chance deal blue {blue_hand}
        chance start blue
    """)


def faces(game, zone, viewpoint):
    return [card.face for card in game.seen_by(viewpoint).zones.get(zone, ())]


def settled(game):
    return [fact for entry in game.entries for fact in entry.facts if isinstance(fact, ConflictSettled)]
