"""Retreat and regroup (H7)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations_with_replacement, repeat
from typing import Annotated, ClassVar

from tablescribe.kit import (
    EVERYONE,
    UNKNOWN,
    Ask,
    Move,
    Objection,
    Piece,
    Step,
    Unknown,
    listed,
    openly,
    per_position,
    privately,
)

from . import field
from .casualties import eliminate
from .components import ENEMY, ENGLAND, NORSE, SIDES
from .hidden import Found, blurred, claim, find
from .pieces import Area, Block
from .realm import Names, Realm, a_block, counted, named, sentence
from .reveals import Identify

_BOUND = "bound-for-"


class Leave(Move):
    block: Block
    to: Annotated[Area, "to {}"]

    def way_objections(self, table: Realm, area: str, block: Piece) -> Iterator[Objection]:
        if self.to == UNKNOWN:
            text = "Write where it goes. Only a block that leaves in a round, unseen, can go to `?`."
            yield openly.impossible("retreat.nowhere", self.rule, text)
        elif barriers := list(_barriers(table, type(self), area, block.owner, block.face == NORSE, self.to)):
            exits = self.exits(table, area, block)
            advice = f"Open: {listed(map(named, exits))}." if exits else "No way is open."
            objector = privately if table.retreating else openly
            yield from (objector.illegal(code, rule, f"{text} {advice}") for code, rule, text in barriers)

    @classmethod
    def exits(cls, table: Realm, area: str, block: Piece) -> list[str]:
        ways, by_sea = ways_out(table, area, block.face), block.face == NORSE
        return [to for to in ways if not any(_barriers(table, cls, area, block.owner, by_sea, to))]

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

    to: Annotated[Area | Unknown, "to {}"]

    def set_out(self, table: Realm, area: str, block: Piece, others_read: str) -> None:
        """H7.1: everyone sees it go, but it arrives with the others, so that none can be followed."""
        hidden, is_told = table.hide(area, block), self.to != UNKNOWN
        secrets = (*hidden.secrets, _BOUND + self.to) if is_told else hidden.secrets
        table.move(hidden, area, table.retreating, hidden.but(tags=(), secrets=secrets))
        table.veil((self.seat,), Retreat(self.seat, block.face, UNKNOWN))
        text = f"{table.does(block.face, 'retreat')} to {named(self.to)}."
        table.confide((self.seat,), text if is_told else others_read, others_read)


def bound_for(block: Piece) -> str:
    return next((one.removeprefix(_BOUND) for one in block.secrets if one.startswith(_BOUND)), "")


class Arrive(Move, rule="H7.1", public=True, aside=True):
    """Says where the blocks that retreated to `?` went, with an area for each."""

    areas: Annotated[tuple[Area, ...], "in {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Arrive"]:
        lost = [block for block in table.retreating if not bound_for(block)]
        exits = Retreat.exits(table, table.battlefield, lost[0]) or table.box.neighbours[table.battlefield]
        return (Arrive(seat, areas) for areas in combinations_with_replacement(sorted(exits), len(lost)))

    def objections(self, table: Realm) -> Iterator[Objection]:
        if (count := sum(not bound_for(block) for block in table.retreating)) not in (0, len(self.areas)):
            text = f"Write an area for each of {counted(count, 'block')}."
            yield openly.impossible("arrive.count", "H7.1", text)

    def resolve(self, table: Realm) -> None:
        """A seat's own export has this line too, where it says nothing new."""
        if not all(map(bound_for, table.retreating)):
            arrive(table, self.areas)


def arrive(table: Realm, areas: Sequence[str] = ()) -> None:
    """Ends a retreat. Blocks that went to `?` are shared among `areas`, or else come back."""
    arrivals = [(block, to) for block in table.retreating if (to := bound_for(block))]
    lost = [block for block in table.retreating if not bound_for(block)]
    if len(set(areas)) > 1:
        lost = [table.change(table.retreating, one, blurred(lost)) for one in lost]
    arrivals += zip(lost, chain(areas, repeat(table.battlefield)), strict=False)
    for block, to in arrivals:
        secrets = tuple(one for one in block.secrets if one != _BOUND + to)
        table.move(block, table.retreating, to, block.but(secrets=secrets))
    if reached := tuple(sorted(to for _, to in arrivals)):
        side = arrivals[0][0].owner
        table.left_for += reached
        table.tell(f"{named(side)}'s retreat ends in {listed(map(named, dict.fromkeys(reached)))}.")
        if not lost:
            table.aside(Arrive(side, reached))


def on_the_way(table: Realm, area: str) -> list[Piece]:
    return [block for block in table.retreating if bound_for(block) == area]


class Arrivals(Step[Realm, Arrive], tag="battle.arrivals"):
    side: str

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{named(self.side)} says where its retreating blocks went."
        return None if all(map(bound_for, table.retreating)) else Ask(self.side, prompt)

    def run(self, table: Realm) -> None:
        arrive(table)


class Regroup(Leave, rule="H7.6", weight=0.1):
    """Moves a block of the winner after a battle."""


def ways_out(table: Realm, area: str, face: str) -> Iterable[str]:
    return table.box.norse_ports if face == NORSE else table.box.neighbours[area]


@per_position
def _barriers(
    table: Realm, kind: type[Leave], area: str, side: str, by_sea: bool, to: str
) -> Iterator[tuple[str, str, str]]:
    if by_sea:
        if to == area or to not in table.box.norse_ports or not table.is_friendly(to, side):
            yield "retreat.norse", "H7.7", "The Norse go only by sea, to a friendly coastal area of Scotland."
        return
    colour = table.box.neighbours[area].get(to)
    if colour is None:
        yield "retreat.not-adjacent", kind.rule, f"{named(area)} does not border {named(to)}."
        return
    if (area if side == ENGLAND else to) == ENGLAND:
        yield "retreat.abroad", "H7.4", "No block may retreat or regroup into the enemy's country."
    if table.holds(ENEMY[side], to):
        yield "retreat.into-enemy", kind.rule, f"{named(ENEMY[side])} has blocks in {named(to)}."
    if _gone(table, area).count(to) >= (limit := table.box.border_limit(colour)):
        text = f"The {colour} border with {named(to)} has already passed its {counted(limit, 'block')}."
        yield "retreat.border-full", "H7.2", text
    if kind is Retreat and _is_closed(table, area, side, to):
        yield "retreat.closed", "H7.3", f"{named(ENEMY[side])} came into this battle from {named(to)}."


@per_position
def _gone(table: Realm, area: str) -> Names:
    """In a battle given by its outcome they may have left in different rounds, so none is counted."""
    return () if area == table.won_unseen else (*table.left_for, *map(bound_for, table.retreating))


def _is_closed(table: Realm, area: str, side: str, target: str) -> bool:
    if target not in table.entered_from[area, ENEMY[side]]:
        return False
    is_shared = side != table.first_player and target in table.entered_from[area, side]
    return not is_shared


def hide_all(table: Realm, area: str) -> None:
    for block in table.pieces(area):
        table.change(area, block, block.but(seen_by=(block.owner,), tags=()))


def force(table: Realm, area: str) -> None:
    """H6.11."""
    field.report(table, table.attacker, f"The last round is over, and {named(table.attacker)} must retreat.")
    hide_all(table, area)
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
        hide_all(table, area)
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
