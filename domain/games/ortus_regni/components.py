"""The cards, and the edition's values for them."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tablescribe.kit import EVERYONE, Draft, Kind, Piece

COLOURS = ("blue", "red", "green", "gold", "purple", "orange")

VIKINGS = "vikings"
"""The horde as a whole: as a force, as a side, or as the one whose turn it is."""

# Kinds of piece
EARL, MARKER = "earl", "marker"
TABLE_DECKS = ARMY, VIKING, BATTLE, JOUST = "army", "viking", "battle", "joust"
BLACK, WHITE = (Piece(MARKER, colour, seen_by=EVERYONE) for colour in ("black", "white"))

PALACE = "palace"
STRONGHOLDS = (PALACE, "castle")
PROPERTIES = ("land", "market-town", "church", "cathedral")
LORDS = ("prince", "vassal", "champion", "monk")
FIGHTERS = ("prince", "vassal", "champion", "mercenary")
RIDERS = ("prince", "vassal", "champion")
ENVOYS = ("vassal", "monk")
POLITICAL = ("treachery", "intrigue", "allies", "banquet", "banner")
EARL_CARDS = ("castle", *PROPERTIES, *LORDS, "mercenary", *POLITICAL)
BATTLE_RESULTS = ("normal", "attacker-wins", "defender-wins")
FACES = {
    EARL: EARL_CARDS,
    ARMY: ("infantry", "knight"),
    VIKING: ("viking", "chieftain"),
    BATTLE: (*BATTLE_RESULTS, "church-decides"),
    JOUST: ("prince", "vassal", "no-luck"),
}

Few = Annotated[int, Meta(ge=0, le=9)]
Some = Annotated[int, Meta(ge=1, le=9)]
Split = dict[str, Annotated[int, Meta(ge=0, le=60)]]
Lords = tuple[Literal["prince", "vassal", "champion", "monk"], ...]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class EarlDeck(Section, frozen=True):
    size: Annotated[int, Meta(ge=1, le=90)]
    copies: Some
    hand: Some


class Armies(Section, frozen=True):
    earls_per_deck: Some
    drawn_with_land: Few
    first_attack_round: Some


class Capacity(Section, frozen=True):
    per_land: Some
    market_town_multiplier: Some


class FiefFalls(Section, frozen=True):
    treachery: Lords
    unransomed: Lords
    battle: Lords
    struggle: Lords


class Palace(Section, frozen=True):
    discarded: bool


class Ransom(Section, frozen=True):
    properties: Annotated[int, Meta(ge=1, le=3)]


class Politics(Section, frozen=True):
    hand_discards: Some
    stolen_properties: Annotated[int, Meta(ge=1, le=4)]


class Banquet(Section, frozen=True):
    cards: Some
    short_deck: Literal["fatal", "refused", "harmless"]


class Crown(Section, frozen=True):
    lead: Some


class Monastery(Section, frozen=True):
    shown_to: Literal["actor", "everyone"]


class Joust(Section, frozen=True):
    dealt: Some
    tilting: Some


class Worth(Section, frozen=True):
    """What a Vassal and a Monk count for. Any other card counts for nothing."""

    vassal: Few
    monk: Few

    def of(self, face: str) -> int:
        return {"vassal": self.vassal, "monk": self.monk}.get(face, 0)


class City(Worth, frozen=True):
    slots: Some


class Vikings(Section, frozen=True):
    markers: Annotated[int, Meta(ge=1, le=30)]
    per_earl: Few
    extra: Few
    growth: Few


class Tournament(Section, frozen=True):
    towers: Few
    peaceful_rounds: Few


class Box(Section, frozen=True):
    earl_deck: EarlDeck
    strength: dict[str, Some]
    army_deck: Split
    viking_deck: Split
    battle_deck: Split
    joust_deck: Split
    armies: Armies
    capacity: Capacity
    fief_falls: FiefFalls
    palace: Palace
    ransom: Ransom
    politics: Politics
    banquet: Banquet
    crown: Crown
    monastery: Monastery
    joust: Joust
    emissary_cubes: Worth
    vikings: Vikings
    tournament: Tournament
    winchester: City


def _split(kind: str, table: Draft[Box]) -> dict[str, int]:
    """How many of each card a table deck has, for the number of Earls that began the game."""
    decks = -(-len(table.seats) // table.box.armies.earls_per_deck) if kind == ARMY else 1
    return {face: copies * decks for face, copies in asdict(table.box)[f"{kind}_deck"].items()}


KINDS = {
    EARL: Kind(EARL, lambda table: dict.fromkeys(EARL_CARDS, table.box.earl_deck.copies), owned=True),
    MARKER: Kind(MARKER, lambda table: {BLACK.face: table.box.vikings.markers, WHITE.face: 1}),
    **{kind: Kind(kind, partial(_split, kind)) for kind in TABLE_DECKS},
}
