"""Winter: disbanding (H9.7, H9.8, H9.10)."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tablescribe.kit import UNKNOWN, Ask, Move, Objection, Piece, Step, Word, listed, openly, privately

from .components import EDWARD, ENGLAND, SCOTLAND, WALLACE
from .hidden import Found, claim, find, somebody_in, words_on_map
from .homecoming import SELKIRK
from .pieces import Area, Block
from .realm import Realm, counted, named

WINTERING_TYPES = ("infantry", "noble")


class Disband(Move, rule="H9.8"):
    """Sends a block to the pool, for a raid or in winter."""

    block: Block

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Disband"]:
        return (Disband(seat, word) for word in words_on_map(table, seat))


def _goes_unnamed(table: Realm, area: str, block: Piece) -> bool:
    """A noble's going shows in the count of nobles, and Wallace's in what Selkirk may hold."""
    return block.face not in table.box.nobles and (area, block.face) != (SELKIRK, WALLACE)


def send_to_pool(table: Realm, area: str, block: Piece) -> None:
    side = block.owner
    text = f"{named(side)} disbands {table.name(block.face)} in {named(area)}."
    if _goes_unnamed(table, area, block):
        table.confide((side,), text, f"{named(side)} disbands a block in {named(area)}.")
        table.veil((side,), Disband(side, somebody_in(area)))
    else:
        table.tell(text)
        table.veil((side,), Disband(side, f"{block.face}@{area}"))
    table.disband(area, block)


def _needs_edward(table: Realm, block: Piece) -> bool:
    return block.is_known and table.box.blocks[block.face].type not in WINTERING_TYPES


class ArmyGoesHome(Step[Realm], tag="winter.army"):
    """H9.7. In Scotland the record may not know a block, or Edward's camp, so a `keep` line says."""

    def run(self, table: Realm) -> None:
        camp, leaving = table.camp, dict[str, list[Piece]]()
        for area, block in table.on_map(ENGLAND):
            if area == ENGLAND or (camp not in (area, UNKNOWN) and _needs_edward(table, block)):
                leaving.setdefault(area, []).append(block)
        for area, blocks in leaving.items():
            table.confide(
                (ENGLAND,),
                f"England disbands {listed(table.name(block.face) for block in blocks)} in {named(area)}.",
                f"England disbands {counted(len(blocks), 'block')} in {named(area)}.",
            )
            for block in blocks:
                table.disband(area, block)
            if area != ENGLAND:
                table.aside(Keep(ENGLAND, area, len(table.blocks(area, ENGLAND))))


class Keep(Move, rule="H9.7", public=True):
    """Says how many blocks stay when unknown knights leave."""

    area: Area
    count: Annotated[int, Word("COUNT", re.compile("[0-9]{1,2}"))]

    def objections(self, table: Realm) -> Iterator[Objection]:
        blocks = table.blocks(self.area, ENGLAND)
        could_leave = sum(not block.is_known or _needs_edward(table, block) for block in blocks)
        if not 0 <= len(blocks) - self.count <= could_leave:
            text = f"England has {counted(len(blocks), 'block')} there, and only unknown ones can leave so."
            yield privately.impossible("keep.count", "H9.7", text)

    def resolve(self, table: Realm) -> None:
        if surplus := len(table.blocks(self.area, ENGLAND)) - self.count:
            table.tell(f"England disbands {counted(surplus, 'block')} in {named(self.area)}.")
        for _ in range(surplus):
            knights = (one.face for one in table.blocks(self.area, ENGLAND) if _needs_edward(table, one))
            word = next(knights, UNKNOWN)
            found = find(table, ENGLAND, word, "H9.7", self.area, lambda _, one: not one.is_known)
            table.disband(*claim(table, found))


class Disbanding(Step[Realm, Disband | Keep], tag="winter.disband"):
    side: str

    @property
    def rule(self) -> str:
        return "H9.8" if self.side == ENGLAND else "H9.10"

    def _overfull(self, table: Realm) -> list[str]:
        """The areas over their limit that hold a block which could go."""
        blocks, camp = table.on_map(self.side), table.edwards_camp
        counts = Counter(area for area, block in blocks if (area, block.face) != (SELKIRK, WALLACE))
        return [
            area
            for area, count in counts.items()
            if count > (0 if area == ENGLAND else table.box.limit(area, self.side))
            and (area != camp or self.side == SCOTLAND)
            and any(block.face not in table.box.turncoats for block in table.blocks(area, self.side))
        ]

    def ask(self, table: Realm) -> Ask:
        areas = listed(map(named, self._overfull(table)))
        duty = f"must disband down to the limit in {areas}" if areas else "may disband more blocks"
        moves = (Disband, Keep) if self.side == ENGLAND else (Disband,)
        return Ask(self.side, f"{named(self.side)} {duty}.", self.rule, optional=not areas, moves=moves)

    def omission(self, table: Realm) -> Objection:
        areas = listed(map(named, self._overfull(table)))
        text = f"{named(self.side)} must first disband down to the limit in {areas}."
        return openly.illegal("disband.over-limit", self.rule, text)

    def candidates(self, table: Realm, seat: str) -> Iterator[Disband]:
        return Disband.candidates(table, seat)

    def _find(self, table: Realm, move: Disband) -> Found:
        return find(table, self.side, move.block, self.rule, prefer=partial(_goes_unnamed, table))

    def objections(self, table: Realm, move: Disband | Keep) -> Iterator[Objection]:
        if isinstance(move, Keep):
            yield from move.objections(table)
        elif (face := self._find(table, move).block.face) in table.box.turncoats:
            text = f"{named(face)} is a noble, and never disbands. Disband another block."
            yield privately.illegal("disband.noble", self.rule, text)

    def resolve(self, table: Realm, move: Disband | Keep) -> None:
        if isinstance(move, Keep):
            move.resolve(table)
        else:
            self._disband(table, *claim(table, self._find(table, move)))
        table.then(self)

    def _disband(self, table: Realm, area: str, block: Piece) -> None:
        send_to_pool(table, area, block)
        if block.face == EDWARD and table.edwards_camp:
            table.veil((ENGLAND,), Disband(self.side, f"{EDWARD}@{area}"))
            table.tell("Edward I does not winter in Scotland after all.")
            table.edwards_camp, table.edwards_last_winter = "", 0
            table.then(ArmyGoesHome())

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} settles into winter quarters.")

    def weight(self, table: Realm, move: Disband | Keep) -> float:
        return (
            1.0 if isinstance(move, Keep) or self._find(table, move).area in self._overfull(table) else 0.002
        )
