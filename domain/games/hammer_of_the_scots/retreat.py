"""Retreat and regroup (H7)."""

from collections.abc import Iterable, Iterator

from tablescribe.kit import EVERYONE, UNKNOWN, Action, Objection, Piece, Question, listed

from . import field
from .casualties import eliminate
from .components import ENEMY, ENGLAND, NORSE, SIDES
from .hidden import claim, find
from .movement import entered_from
from .realm import HammerStep, Realm, a_block, counted, fault, named, sentence
from .reveals import Identify

CROSSINGS = "battle.left-for"
"""Where blocks have gone since the border limits last started afresh (H7.2)."""


def ways_out(table: Realm, area: str, face: str) -> Iterable[str]:
    return table.box.norse_ports if face == NORSE else table.box.neighbours[area]


def objections(
    table: Realm, area: str, block: Piece, target: str, regrouping: bool = False
) -> Iterator[Objection]:
    barriers = list(_barriers(table, area, block, target, regrouping))
    if barriers:
        exits = _exits(table, area, block, regrouping)
        advice = f"Open: {listed(map(named, exits))}." if exits else "No way is open."
        yield from (fault(code, rule, f"{text} {advice}", public=True) for code, rule, text in barriers)


def _exits(table: Realm, area: str, block: Piece, regrouping: bool = False) -> list[str]:
    ways = ways_out(table, area, block.face)
    return [target for target in ways if not any(_barriers(table, area, block, target, regrouping))]


def _barriers(
    table: Realm, area: str, block: Piece, target: str, regrouping: bool
) -> Iterator[tuple[str, str, str]]:
    side, rule = block.owner, "H7.6" if regrouping else "H7.1"
    if block.face == NORSE:
        if target == area or target not in table.box.norse_ports or not table.is_friendly(target, side):
            yield "retreat.norse", "H7.7", "The Norse go only by sea, to a friendly coastal area of Scotland."
        return
    colour = table.box.neighbours[area].get(target)
    if colour is None:
        yield "retreat.not-adjacent", rule, f"{named(area)} does not border {named(target)}."
        return
    if (area if side == ENGLAND else target) == ENGLAND:
        yield "retreat.abroad", "H7.4", "No block may retreat or regroup into the enemy's country."
    if table.holds(ENEMY[side], target):
        yield "retreat.into-enemy", rule, f"{named(ENEMY[side])} has blocks in {named(target)}."
    if table.words(CROSSINGS).count(target) >= (limit := table.box.border_limit(colour)):
        text = f"The {colour} border with {named(target)} has already passed its {counted(limit, 'block')}."
        yield "retreat.border-full", "H7.2", text
    if not regrouping and _is_closed(table, area, side, target):
        yield "retreat.closed", "H7.3", f"{named(ENEMY[side])} came into this battle from {named(target)}."


def _is_closed(table: Realm, area: str, side: str, target: str) -> bool:
    is_shared = side != table.first_player and target in entered_from(table, area, side)
    return target in entered_from(table, area, ENEMY[side]) and not is_shared


def leave(table: Realm, action: Action, area: str, block: Piece, others_read: str = "") -> None:
    """The block is hidden before it goes. Only the Norse, who go by sea, are named to everyone."""
    side, verb, target = action.seat, action.verb, action.args[1]
    hidden = table.hide(area, block)
    table.move(hidden, area, target, hidden.but(tags=()))
    text = f"{table.does(block.face, verb)} to {named(target)}."
    if block.face == NORSE:
        table.announce()
        table.tell(text)
    else:
        table.append(CROSSINGS, target)
        table.veil(action, (side,), (UNKNOWN, target))
        table.confide((side,), text, others_read or f"{sentence(a_block(side))} {verb}s to {named(target)}.")


def _goes_by_land(_area: str, block: Piece) -> bool:
    return block.face != NORSE


def _hide_all(table: Realm, area: str) -> None:
    for block in table.pieces(area):
        table.change(area, block, block.but(seen_by=(block.owner,), tags=()))


def force(table: Realm, area: str) -> None:
    """H6.11."""
    attacker = field.attacker(table)
    field.report(table, attacker, f"The last round is over, and {named(attacker)} must retreat.")
    _hide_all(table, area)
    table.then(ForcedRetreat(area, attacker), Aftermath(area))


class Withdrawal(HammerStep, frozen=True):
    """Hidden blocks leave a battlefield one by one."""

    area: str
    side: str

    def lines(self, table: Realm, verb: str) -> Iterator[Action]:
        for face in dict.fromkeys(block.face for block in table.blocks(self.area, self.side)):
            yield from (
                Action(self.side, verb, (face, target)) for target in ways_out(table, self.area, face)
            )

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        regrouping = action.verb == "regroup"
        found = find(
            table, self.side, action.args[0], "H7.6" if regrouping else "H7.5", self.area, _goes_by_land
        )
        if isinstance(found, Objection):
            yield found
        else:
            yield from objections(table, self.area, found.block, action.args[1], regrouping)

    def resolve(self, table: Realm, action: Action) -> None:
        found = find(table, self.side, action.args[0], "H7.1", self.area, _goes_by_land)
        leave(table, action, *claim(table, found))
        table.then(self)


class ForcedRetreat(Withdrawal, frozen=True, tag="battle.retreat"):
    def ask(self, table: Realm) -> Question | None:
        if not any(_exits(table, self.area, block) for block in table.blocks(self.area, self.side)):
            return None
        prompt = f"{named(self.side)} must retreat every block from {named(self.area)}."
        return Question((self.side,), ("retreat",), prompt, "H7.5")

    def run(self, table: Realm) -> None:
        if trapped := table.blocks(self.area, self.side):
            field.report(
                table, self.side, f"{named(self.side)} has {counted(len(trapped), 'block')} trapped."
            )
            for block in trapped:
                table.change(self.area, block, block.but(seen_by=EVERYONE))
            table.then(Identify(self.side, self.area), Trapped(self.area, self.side))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return self.lines(table, "retreat")


class Trapped(HammerStep, frozen=True, tag="battle.trapped"):
    area: str
    side: str

    def run(self, table: Realm) -> None:
        for block in table.blocks(self.area, self.side):
            if table.state.result is None:
                eliminate(table, self.area, block)


class Aftermath(HammerStep, frozen=True, tag="battle.end"):
    area: str

    def run(self, table: Realm) -> None:
        area = self.area
        winner = next((side for side in SIDES if table.holds(side, area)), "")
        is_taken = winner == table.state.conflicts[field.BATTLE].sides[0].name
        text = f"{named(winner or 'nobody')} {'takes' if is_taken else 'holds'} {named(area)}."
        table.tell(text)
        field.settle(table, "taken" if is_taken else "held", winner, text)
        _hide_all(table, area)
        table.drop_values("battle.")
        for key in ("", *(f".{side}" for side in SIDES)):
            table.keep(f"attack.{area}{key}", None)
        table.then(Regroup(area, winner))


class Regroup(Withdrawal, frozen=True, tag="battle.regroup"):
    def ask(self, table: Realm) -> Question | None:
        if not table.holds(self.side, self.area):
            return None
        prompt = f"{named(self.side)} may regroup from {named(self.area)}."
        return Question((self.side,), ("regroup",), prompt, "H7.6", optional=True)

    def run(self, table: Realm) -> None:
        table.keep(CROSSINGS, None)
        table.begin(2)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} stays in {named(self.area)}.")
        self.run(table)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return self.lines(table, "regroup")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.1 if action.verb == "regroup" else 1.0
