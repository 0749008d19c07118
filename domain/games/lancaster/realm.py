"""The table in Lancaster's words."""

import re
from collections.abc import Iterable
from typing import Annotated

from tablescribe import kit
from tablescribe.kit import (
    EVERYONE,
    NOBODY,
    OWNER,
    Kept,
    KeptBy,
    Kind,
    Piece,
    Pile,
    Tally,
    Word,
    Zone,
    ZoneBy,
)

from .colours import ALLY
from .components import CONFLICTS, LETTERS, SPACES, STRENGTHS, UNLISTED_LAW, Box, Card
from .goods import GOLD, MARKERS, POINTS, SQUIRES, Amounts

County = Annotated[str, Word("COUNTY", LETTERS, spellings=lambda table: table.box.county_words())]
Conflict = Annotated[str, Word("CONFLICT", CONFLICTS)]
Space = Annotated[str, Word("SPACE", SPACES)]
Strength = Annotated[int, Word("KNIGHT", STRENGTHS)]
Count = Annotated[int, Word("N", re.compile(r"\+?[0-9]{1,3}"))]
Words = tuple[str, ...]
PLENTY = 12
COUNTIES = {letter: f"county-{letter}" for letter in LETTERS}
Posted = tuple[Pile["Realm"], Piece]

KNIGHT, CARD, NOBLEMAN = Kind("knight"), Kind("conflict"), Kind("nobleman")
EXTENSION = Kind("extension", lambda _: dict.fromkeys(SPACES, 1))
FAVOUR = Kind("favour", lambda table: {tile: one.copies for tile, one in table.box.favours.items()})
LAW = Kind("law", lambda table: dict.fromkeys((*table.box.laws, UNLISTED_LAW), 1))


def knight(colour: str, strength: int) -> Piece:
    return Piece(KNIGHT.name, KNIGHT.name, colour, EVERYONE, strength)


def squires_with(piece: Piece) -> int:
    return int(piece.tags[0]) if piece.tags else 0


def strengths(pile: Iterable[Piece]) -> list[int]:
    return [one.strength for one in pile]


def in_order(pile: Iterable[Piece]) -> list[Piece]:
    """A row of parliament from the left, or a conflict from the top."""
    return sorted(pile, key=lambda one: one.slot)


class Realm(kit.Draft[Box]):
    points = kit.ScoreTrack(POINTS, "Power points. Gold and squires are kept behind a screen.")
    gold = Tally(GOLD, OWNER, within=range(1000))
    squires = Tally(SQUIRES, OWNER, within=range(1000))
    markers = Tally(MARKERS, EVERYONE, within=range(1000))

    # A knight in a castle is tagged with its space, and one in a county with its squires, as "+2".
    court = ZoneBy("{}-court", KNIGHT, EVERYONE, keys=lambda table: table.colours)
    reserve = ZoneBy("{}-reserve", KNIGHT, EVERYONE, keys=lambda table: table.colours)
    castle = ZoneBy("{}-castle", KNIGHT, EVERYONE, keys=lambda table: table.colours)
    county = ZoneBy("county-{}", KNIGHT, EVERYONE, keys=lambda _: LETTERS)
    conflict = ZoneBy("{}", KNIGHT, EVERYONE, keys=lambda _: CONFLICTS)

    unbuilt = ZoneBy("{}-unbuilt", EXTENSION, EVERYONE)
    extensions = ZoneBy("{}-extensions", EXTENSION, EVERYONE, spare=unbuilt)
    out_of_play = Zone("out-of-play", NOBLEMAN, EVERYONE)
    noblemen_of = ZoneBy("noblemen-{}", NOBLEMAN, EVERYONE, spare=out_of_play, keys=lambda _: LETTERS)
    noblemen = ZoneBy("{}-noblemen", NOBLEMAN, EVERYONE)
    used_favours = Zone("used-favours", FAVOUR, EVERYONE)
    favours = Zone("favours", FAVOUR, EVERYONE, spare=used_favours)

    law_deck = Zone("law-deck", LAW, EVERYONE)  # Anyone can tell which are to come, and a zone has no order.
    laws = Zone("laws", LAW, EVERYONE)
    proposed = Zone("proposed", LAW, EVERYONE)
    law_discard = Zone("law-discard", LAW, EVERYONE)
    conflict_deck = Zone("conflict-deck", CARD, NOBODY)
    card_at = ZoneBy("{}-card", CARD, EVERYONE, keys=lambda _: CONFLICTS)
    conflict_discard = Zone("conflict-discard", CARD, EVERYONE)

    round = Kept("round", 0, EVERYONE)
    phase = Kept("phase", "", EVERYONE)
    start = Kept("start", "", EVERYONE)
    next_start = Kept("next-start", "", EVERYONE)
    screen = KeptBy[str, Words]("screen.{}", (), EVERYONE)  # Its gold and squires, as a line said.
    votes = kit.Scope("vote.")
    vote = KeptBy[int, Words](
        "vote.{}", (), EVERYONE
    )  # By slot: the law, the outcome, then each "red yes 2".

    this_round = kit.Scope("this-round.")
    last_claim = KeptBy[str, str](
        "this-round.claimed.{}", "", EVERYONE
    )  # The county that last paid a colour.
    unused_spaces = KeptBy[str, Words]("this-round.unused.{}", (), EVERYONE)
    lost_by = KeptBy[str, Words]("this-round.lost.{}", (), EVERYONE)
    richest = KeptBy[str, Words]("this-round.most.{}", (), EVERYONE)  # In gold or squires, as a line said.
    fallen_in = KeptBy[str, int]("this-round.fallen.{}", 0, EVERYONE)

    # Players

    @property
    def has_allies(self) -> bool:
        return len(self.seats) == 2

    def colours_of(self, seat: str) -> Words:
        return (seat, seat + ALLY) if self.has_allies else (seat,)

    @property
    def colours(self) -> list[str]:
        return [colour for seat in self.seats for colour in self.colours_of(seat)]

    @property
    def turn_order(self) -> Words:
        return self.clockwise_from(self.start or self.seats[0])

    def can_pay(self, seat: str, price: Amounts) -> bool:
        return all(self.at_most(kind, seat) >= amount for kind, amount in price.items())

    def at_most(self, kind: str, seat: str) -> int:
        """What a seat holds. Behind a screen that the record has lost count of, there may be plenty."""
        return self.count(kind, seat) + (0 if self.state.knows(kind, seat) else PLENTY)

    def pay(self, seat: str, price: Amounts) -> None:
        """A real table that paid more than we counted is left with nothing, not with a debt."""
        for kind, amount in price.items():
            self.set_count(kind, seat, max(0, self.count(kind, seat) - amount))

    # Knights

    def knights_in(self, zones: Iterable[str], colour: str) -> list[tuple[str, int]]:
        """A colour's strengths there, each after its zone."""
        held = self.state.zones
        return [(zone, one.strength) for zone in zones for one in held.get(zone, ()) if one.owner == colour]

    @kit.per_position
    def in_play(self, colour: str) -> tuple[Posted, ...]:
        piles = (self.court[colour], *self.county, self.castle[colour], *self.conflict)
        held = self.state.zones
        return tuple(
            [(pile, one) for pile in piles for one in held.get(pile.name, ()) if one.owner == colour]
        )

    @kit.per_position
    def at_court(self, colour: str) -> tuple[int, ...]:
        return tuple(strengths(self.court[colour]))

    def send_to_court(self, pile: Pile["Realm"], knights: Iterable[Piece] | None = None) -> None:
        """These knights, or all in the zone, go home without their squires."""
        for one in pile if knights is None else knights:
            self.move(one, pile, self.court[one.owner], knight(one.owner, one.strength))

    def send_to_reserve(self, pile: Pile["Realm"], one: Piece) -> None:
        self.move(one, pile, self.reserve[one.owner], knight(one.owner, one.strength))

    # Counties, castles and conflicts

    def county_name(self, letter: str) -> str:
        return kit.title(self.box.counties[letter].name)

    def holder(self, letter: str) -> Piece | None:
        knights = self.state.zones.get(COUNTIES[letter]) if letter else None
        return knights[0] if knights else None

    def knights_on(self, colour: str, space: str) -> list[Piece]:
        return [one for one in self.castle[colour] if one.tags == (space,)]

    def card(self, conflict: str) -> Card | None:
        return next(map(Card.read, self.card_at[conflict].faces), None)

    def discard_card(self, conflict: str) -> None:
        self.card_at[conflict].give_all(to=self.conflict_discard)

    def spaces_taken(self, conflict: str) -> dict[str, int]:
        """Each colour in a conflict with its space, from the top."""
        return {one.owner: one.slot for one in in_order(self.pieces(conflict))}
