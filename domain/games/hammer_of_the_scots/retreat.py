"""Retreat and regroup (H7)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from tablescribe.kit import EVERYONE, UNKNOWN, Ask, Move, Objection, Piece, Step, listed, openly

from . import field
from .casualties import eliminate
from .components import ENEMY, ENGLAND, NORSE, SIDES
from .hidden import Found, claim, find
from .pieces import Area, Block
from .realm import Realm, a_block, counted, named, sentence
from .reveals import Identify


class Leave(Move):
    block: Block
    to: Annotated[Area, "to {}"]

    def way_objections(self, table: Realm, area: str, block: Piece) -> Iterator[Objection]:
        if barriers := list(self._barriers(table, area, block, self.to)):
            exits = self.exits(table, area, block)
            advice = f"Open: {listed(map(named, exits))}." if exits else "No way is open."
            yield from (openly.illegal(code, rule, f"{text} {advice}") for code, rule, text in barriers)

    @classmethod
    def exits(cls, table: Realm, area: str, block: Piece) -> list[str]:
        return [
            to for to in ways_out(table, area, block.face) if not any(cls._barriers(table, area, block, to))
        ]

    @classmethod
    def _barriers(cls, table: Realm, area: str, block: Piece, to: str) -> Iterator[tuple[str, str, str]]:
        side = block.owner
        if block.face == NORSE:
            if to == area or to not in table.box.norse_ports or not table.is_friendly(to, side):
                yield (
                    "retreat.norse",
                    "H7.7",
                    "The Norse go only by sea, to a friendly coastal area of Scotland.",
                )
            return
        colour = table.box.neighbours[area].get(to)
        if colour is None:
            yield "retreat.not-adjacent", cls.rule, f"{named(area)} does not border {named(to)}."
            return
        if (area if side == ENGLAND else to) == ENGLAND:
            yield "retreat.abroad", "H7.4", "No block may retreat or regroup into the enemy's country."
        if table.holds(ENEMY[side], to):
            yield "retreat.into-enemy", cls.rule, f"{named(ENEMY[side])} has blocks in {named(to)}."
        if table.left_for.count(to) >= (limit := table.box.border_limit(colour)):
            text = f"The {colour} border with {named(to)} has already passed its {counted(limit, 'block')}."
            yield "retreat.border-full", "H7.2", text
        if cls is Retreat and _is_closed(table, area, side, to):
            yield "retreat.closed", "H7.3", f"{named(ENEMY[side])} came into this battle from {named(to)}."

    def leave(self, table: Realm, area: str, block: Piece, others_read: str = "") -> None:
        """The block is hidden before it goes. Only the Norse, who go by sea, are named to everyone."""
        side, hidden = self.seat, table.hide(area, block)
        table.move(hidden, area, self.to, hidden.but(tags=()))
        text = f"{table.does(block.face, self.verb)} to {named(self.to)}."
        if block.face == NORSE:
            table.announce()
            table.tell(text)
        else:
            table.left_for += (self.to,)
            table.veil((side,), type(self)(side, UNKNOWN, self.to))
            plain = f"{sentence(a_block(side))} {self.verb}s to {named(self.to)}."
            table.confide((side,), text, others_read or plain)


class Retreat(Leave, rule="H7.1"):
    """Retreats a block from the battle."""


class Regroup(Leave, rule="H7.6", weight=0.1):
    """Moves a block of the winner after a battle."""


def ways_out(table: Realm, area: str, face: str) -> Iterable[str]:
    return table.box.norse_ports if face == NORSE else table.box.neighbours[area]


def _is_closed(table: Realm, area: str, side: str, target: str) -> bool:
    is_shared = side != table.first_player and target in table.entered_from[area, side]
    return target in table.entered_from[area, ENEMY[side]] and not is_shared


def _hide_all(table: Realm, area: str) -> None:
    for block in table.pieces(area):
        table.change(area, block, block.but(seen_by=(block.owner,), tags=()))


def force(table: Realm, area: str) -> None:
    """H6.11."""
    field.report(table, table.attacker, f"The last round is over, and {named(table.attacker)} must retreat.")
    _hide_all(table, area)
    table.then(ForcedRetreat(area, table.attacker), Aftermath(area))


class Withdrawal(Step[Realm, Leave]):
    """Hidden blocks leave a battlefield one by one."""

    area: str
    side: str
    by: ClassVar[type[Leave]]
    rule: ClassVar[str]

    def candidates(self, table: Realm, seat: str) -> Iterator[Leave]:
        for face in dict.fromkeys(block.face for block in table.blocks(self.area, seat)):
            yield from (self.by(seat, face, to) for to in ways_out(table, self.area, face))

    def _find(self, table: Realm, move: Leave) -> Found:
        return find(table, self.side, move.block, self.rule, self.area, lambda _, block: block.face != NORSE)

    def objections(self, table: Realm, move: Leave) -> Iterator[Objection]:
        return move.way_objections(table, self.area, self._find(table, move).block)

    def resolve(self, table: Realm, move: Leave) -> None:
        move.leave(table, *claim(table, self._find(table, move)))
        table.then(self)


class ForcedRetreat(Withdrawal, tag="battle.retreat"):
    by, rule = Retreat, "H7.5"

    def ask(self, table: Realm) -> Ask | None:
        if not any(Retreat.exits(table, self.area, block) for block in table.blocks(self.area, self.side)):
            return None
        prompt = f"{named(self.side)} must retreat every block from {named(self.area)}."
        return Ask(self.side, prompt, self.rule, moves=[Retreat])

    def run(self, table: Realm) -> None:
        if trapped := table.blocks(self.area, self.side):
            text = f"{named(self.side)} has {counted(len(trapped), 'block')} trapped."
            field.report(table, self.side, text)
            for block in trapped:
                table.change(self.area, block, block.but(seen_by=EVERYONE))
            table.then(Identify(self.side, self.area), Trapped(self.area, self.side))


class Trapped(Step[Realm], tag="battle.trapped"):
    area: str
    side: str

    def run(self, table: Realm) -> None:
        for block in table.blocks(self.area, self.side):
            if table.state.result is None:
                eliminate(table, self.area, block)


class Aftermath(Step[Realm], tag="battle.end"):
    area: str

    def run(self, table: Realm) -> None:
        area = self.area
        winner = next((side for side in SIDES if table.holds(side, area)), "")
        is_taken = winner == table.state.conflicts[field.BATTLE].sides[0].name
        text = f"{named(winner or 'nobody')} {'takes' if is_taken else 'holds'} {named(area)}."
        table.tell(text)
        field.settle(table, "taken" if is_taken else "held", winner, text)
        _hide_all(table, area)
        table.this_battle.clear()
        del table.main_attack[area]
        for side in SIDES:
            del table.entered_from[area, side]
        table.then(Regrouping(area, winner))


class Regrouping(Withdrawal, tag="battle.regroup"):
    by, rule = Regroup, "H7.6"

    def ask(self, table: Realm) -> Ask | None:
        if not table.holds(self.side, self.area):
            return None
        prompt = f"{named(self.side)} may regroup from {named(self.area)}."
        return Ask(self.side, prompt, optional=True, moves=[Regroup])

    def run(self, table: Realm) -> None:
        table.left_for = ()
        table.begin(2)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} stays in {named(self.area)}.")
        self.run(table)
