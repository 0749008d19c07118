"""The table in the rulebook's words. Every value that it keeps is public."""

from functools import cache
from operator import attrgetter

from tablescribe import kit
from tablescribe.kit import EVERYONE, NOBODY, OWNER, UNKNOWN, Kept, KeptBy, Piece, Scope, Zone, ZoneBy

from .components import (
    DEAD,
    DECK,
    EDWARD,
    ENGLAND,
    FRENCH,
    KING,
    NORSE,
    RETREATING,
    SCENARIOS,
    SCOTLAND,
    WAITING,
    Box,
)
from .pieces import BLOCK, CARD

Names = tuple[str, ...]

_NAMES = {KING: "the King", NORSE: "the Norse", FRENCH: "the French Knights", "macdonald": "MacDonald"}
_PLURALS = ("knights", "archers", "infantry", "hobelars", NORSE)

named = cache(kit.title)
_owner = attrgetter("owner")


def a_block(side: str) -> str:
    return "an English block" if side == ENGLAND else "a Scottish block"


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


class Realm(kit.Draft[Box]):
    scenario = kit.Option("scenario", "The years to play, and their set-up.", "braveheart", tuple(SCENARIOS))
    schiltroms = kit.Option(
        "schiltroms", "Scottish infantry fire better where England has no archers.", "no", ("no", "yes")
    )

    # Off the map. Each area of the map is a zone too, under its own name.
    deck = Zone(DECK, CARD, NOBODY)
    hand = ZoneBy("{}-hand", CARD, OWNER)
    played = ZoneBy("{}-played", CARD, EVERYONE)
    pool = ZoneBy("{}-pool", BLOCK, OWNER)
    dead = Zone(DEAD, BLOCK, EVERYONE)
    waiting = Zone(WAITING, BLOCK, EVERYONE)
    retreating = Zone(RETREATING, BLOCK, NOBODY)  # Each block here is seen by its owner.

    noble_count = kit.ScoreTrack("nobles", "Those on the map. A noble who is beaten changes sides.")
    nobles = KeptBy[str, Names]("nobles.{}", (), EVERYONE)
    year = Kept("year", 0, EVERYONE)
    last_year = Kept("last-year", 0, EVERYONE)
    edward = Kept("edward", 0, EVERYONE)
    edwards_last_winter = Kept("edward.wintered", 0, EVERYONE)
    king = Kept("king", "", EVERYONE)
    turn = Kept("turn", 0, EVERYONE)

    this_turn = Scope("turn.")
    initiative = Kept("turn.first", "", EVERYONE)
    card = KeptBy[str, str]("turn.card.{}", "", EVERYONE)
    truce = Kept("turn.truce", "", EVERYONE)
    won_unseen = Kept("turn.won-unseen", "", EVERYONE)  # The last battle that was given by its outcome.

    this_move = Scope("move.")
    move_points = kit.Tally("moves", EVERYONE)
    groups = Kept[Names]("move.groups", (), EVERYONE)
    borders_crossed = Kept[Names]("move.borders", (), EVERYONE)

    attacks = Scope("attack.")
    main_attack = KeptBy[str, Names]("attack.{}", (), EVERYONE)  # Its side, origin and border.
    entered_from = KeptBy[tuple[str, str], Names]("attack.{}.{}", (), EVERYONE)  # By area and side.

    this_battle = Scope("battle.")
    battlefield = Kept("battle.area", "", EVERYONE)
    attacker = Kept("battle.attacker", "", EVERYONE)
    battle_round = Kept("battle.round", 0, EVERYONE)
    tested = Kept[Names]("battle.tested", (), EVERYONE)  # Celts that were named by their loyalty rolls.
    acted = Kept[Names]("battle.acted", (), EVERYONE)
    left_for = Kept[Names]("battle.left-for", (), EVERYONE)  # Since the border limits started afresh (H7.2).
    steps_shown = KeptBy[str, int]("battle.strength.{}", 0, EVERYONE)
    steps_lost = KeptBy[str, int]("battle.losses.{}", 0, EVERYONE)

    this_winter = Scope("winter.")
    settled = Kept[Names]("winter.settled", (), EVERYONE)
    edwards_camp = Kept("winter.edward", "", EVERYONE)  # "?" while the table does not show it.
    points_spent_in = Kept[Names]("winter.spent", (), EVERYONE)

    @property
    def deals_itself(self) -> bool:
        return self.setup.chance == "server"

    @property
    def first_player(self) -> str:
        return self.initiative or ENGLAND

    @property
    def is_edward_second(self) -> bool:
        return self.edward == 2

    @property
    def late_comers(self) -> set[str]:
        return {face for scenario in self.box.scenarios.values() for face in scenario.waiting}

    @property
    def camp(self) -> str:
        """Where Edward winters, if he does. It is "?" if the record does not know."""
        return (self.edwards_camp == UNKNOWN and self.area_of(EDWARD)) or self.edwards_camp

    # The map

    def blocks(self, area: str, side: str) -> list[Piece]:
        return [block for block in self.state.zones.get(area, ()) if block.owner == side]

    def holds(self, side: str, area: str) -> bool:
        """Whether the side has a block there, alone or not."""
        return side in map(_owner, self.state.zones.get(area, ()))

    def is_friendly(self, area: str, side: str) -> bool:
        return set(map(_owner, self.state.zones.get(area, ()))) == {side}

    def is_contested(self, area: str) -> bool:
        return len(set(map(_owner, self.state.zones.get(area, ())))) > 1

    def contested_areas(self) -> list[str]:
        zones = self.state.zones
        return [area for area in self.box.areas if len(zones.get(area, ())) > 1 and self.is_contested(area)]

    def on_map(self, side: str) -> list[tuple[str, Piece]]:
        zones = self.state.zones
        return [
            (area, block) for area in self.box.areas for block in zones.get(area, ()) if block.owner == side
        ]

    def has_unknown_blocks(self, side: str) -> bool:
        return UNKNOWN in [block.face for _, block in self.on_map(side)]

    def is_unseen(self, side: str) -> bool:
        """Whether the record lacks the name of any block of this side."""
        return self.has_unknown_blocks(side) or UNKNOWN in self.pool[side].faces

    def locate(self, face: str) -> tuple[str, Piece] | None:
        """Where a block is, on the map or off it, if the record knows."""
        for zone, pieces in self.state.zones.items():
            for piece in pieces:
                if piece.face == face and piece.kind == BLOCK.name:
                    return zone, piece
        return None

    def area_of(self, face: str) -> str:
        found = self.locate(face)
        return found[0] if found and found[0] in self.box.areas else ""

    # Nobles on the map. Their sides are public, even when their places are not.

    def side_of(self, noble: str) -> str:
        nobles = self.nobles
        return ENGLAND if noble in nobles[ENGLAND] else SCOTLAND if noble in nobles[SCOTLAND] else ""

    def enlist(self, noble: str, side: str, source: str, why: str) -> None:
        """Counts a noble for this side, or for neither."""
        before = self.side_of(noble)
        if before == side:
            return
        if before:
            self.nobles[before] = tuple(face for face in self.nobles[before] if face != noble)
            self.noble_count.score(before, -1, source, why)
        if side:
            self.nobles[side] = tuple(sorted((*self.nobles[side], noble)))
            self.noble_count.score(side, 1, source, why)

    def disband(self, area: str, block: Piece, source: str = "disbanding") -> None:
        """H1.1. It is hidden first, so that nobody follows it into the pool."""
        hidden = self.hide(area, block)
        self.move(hidden, area, self.pool[block.owner], hidden.but(strength=0, tags=(), secrets=()))
        if block.face in self.box.nobles:
            self.enlist(block.face, "", source, f"{self.name(block.face)} disbands")

    def hide(self, area: str, block: Piece) -> Piece:
        return self.change(area, block, block.but(seen_by=(block.owner,)))

    def untag_all(self, area: str, tag: str) -> None:
        for block in self.pieces(area):
            if tag in block.tags:
                self.untag(area, block, tag)

    # Words

    def name(self, face: str) -> str:
        if face == EDWARD:
            return "Edward II" if self.is_edward_second else "Edward I"
        return "an unnamed block" if face == UNKNOWN else _NAMES.get(face) or named(face)

    def does(self, face: str, verb: str) -> str:
        """The start of a sentence: "Wallace fires", but "The Norse fire"."""
        return f"{sentence(self.name(face))} {verb}{'' if face.endswith(_PLURALS) else 's'}"
