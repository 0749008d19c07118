"""The table in the rulebook's words. Every value that it keeps is public."""

from functools import cache

from tablescribe.kit import EVERYONE, UNKNOWN, Draft, Objection, Piece, Step, Value, title

from .components import DEAD, EDWARD, ENGLAND, FRENCH, KING, NORSE, POOL, SIDES, Box

BLOCK, CARD = "block", "card"
MOVED, RESERVE = "moved", "reserve"
"""A block's tags."""
NOBLES, MOVES = "nobles", "moves"
"""The counters."""

_NAMES = {KING: "the King", NORSE: "the Norse", FRENCH: "the French Knights", "macdonald": "MacDonald"}
_PLURALS = ("knights", "archers", "infantry", "hobelars", NORSE)

named = cache(title)


def pool(side: str) -> str:
    return f"{side}-{POOL}"


def a_block(side: str) -> str:
    return "an English block" if side == ENGLAND else "a Scottish block"


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def fault(code: str, rule: str, text: str, public: bool = False, key: str = "") -> Objection:
    """An objection to something that a real table could still have played."""
    return Objection(code, rule, sentence(text), public=public, key=key)


def impossible(code: str, rule: str, text: str, public: bool = False) -> Objection:
    return Objection(code, rule, sentence(text), impossible=True, public=public)


def unverified(rule: str, text: str) -> Objection:
    return Objection("block.unverified", rule, sentence(text), "unverified")


class Realm(Draft[Box]):
    @property
    def deals_itself(self) -> bool:
        return self.setup.chance == "server"

    def keep(self, key: str, value: Value) -> None:
        self.put(key, value or None, EVERYONE)

    def append(self, key: str, *words: str) -> None:
        self.keep(key, (*self.words(key), *words))

    @property
    def year(self) -> int:
        return self.number("year")

    @property
    def first_player(self) -> str:
        return self.word("turn.first") or ENGLAND

    @property
    def is_edward_second(self) -> bool:
        return self.number(EDWARD) == 2

    # The map

    def blocks(self, area: str, side: str) -> list[Piece]:
        return [block for block in self.pieces(area) if block.owner == side]

    def holds(self, side: str, area: str) -> bool:
        """Whether the side has a block there, alone or not."""
        return side in [block.owner for block in self.pieces(area)]

    def is_friendly(self, area: str, side: str) -> bool:
        return {block.owner for block in self.pieces(area)} == {side}

    def is_contested(self, area: str) -> bool:
        blocks = self.pieces(area)
        return len(blocks) > 1 and len({block.owner for block in blocks}) > 1

    def contested_areas(self) -> list[str]:
        return [area for area in self.box.areas if self.is_contested(area)]

    def on_map(self, side: str) -> list[tuple[str, Piece]]:
        zones = self.state.zones
        return [
            (area, block) for area in self.box.areas for block in zones.get(area, ()) if block.owner == side
        ]

    def has_unknown_blocks(self, side: str) -> bool:
        return UNKNOWN in [block.face for _, block in self.on_map(side)]

    def locate(self, face: str) -> tuple[str, Piece] | None:
        """Where a block is, on the map or off it, if the record knows."""
        for zone, pieces in self.state.zones.items():
            for piece in pieces:
                if piece.face == face and piece.kind == BLOCK:
                    return zone, piece
        return None

    def area_of(self, face: str) -> str:
        found = self.locate(face)
        return found[0] if found and found[0] in self.box.areas else ""

    def lies_in(self, zone: str, face: str) -> bool:
        return face in [piece.face for piece in self.pieces(zone)]

    def is_dead(self, face: str) -> bool:
        return self.lies_in(DEAD, face)

    # Nobles on the map. Their sides are public, even when their places are not.

    def nobles(self, side: str) -> tuple[str, ...]:
        return self.words(f"{NOBLES}.{side}")

    def side_of(self, noble: str) -> str:
        return next((side for side in SIDES if noble in self.nobles(side)), "")

    def enlist(self, noble: str, side: str, source: str, why: str) -> None:
        """Counts a noble for this side, or for neither."""
        before = self.side_of(noble)
        if before == side:
            return
        if before:
            self.keep(f"{NOBLES}.{before}", tuple(face for face in self.nobles(before) if face != noble))
            self.score(NOBLES, before, -1, source, why)
        if side:
            self.keep(f"{NOBLES}.{side}", tuple(sorted((*self.nobles(side), noble))))
            self.score(NOBLES, side, 1, source, why)

    def disband(self, area: str, block: Piece, source: str = "disbanding") -> None:
        """H1.1. It is hidden first, so that nobody follows it into the pool."""
        hidden = self.hide(area, block)
        self.move(hidden, area, pool(block.owner), hidden.but(strength=0, tags=(), secrets=()))
        if block.face in self.box.nobles:
            self.enlist(block.face, "", source, f"{self.name(block.face)} disbands")

    def hide(self, area: str, block: Piece) -> Piece:
        return self.change(area, block, block.but(seen_by=(block.owner,)))

    def untag(self, area: str, tag: str) -> None:
        for block in self.pieces(area):
            if tag in block.tags:
                self.change(area, block, block.but(tags=tuple(one for one in block.tags if one != tag)))

    # Words

    def name(self, face: str) -> str:
        if face == EDWARD:
            return "Edward II" if self.is_edward_second else "Edward I"
        return "an unnamed block" if face == UNKNOWN else _NAMES.get(face) or named(face)

    def does(self, face: str, verb: str) -> str:
        """The start of a sentence: "Wallace fires", but "The Norse fire"."""
        return f"{sentence(self.name(face))} {verb}{'' if face.endswith(_PLURALS) else 's'}"


class HammerStep(Step[Realm], frozen=True):
    pass
