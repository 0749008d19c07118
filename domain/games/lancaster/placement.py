"""L3: knights go from court to the counties, the castles and France."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from tablescribe.kit import DONE, Action, Beat, Objection, Piece, Question, Side, listed

from . import france
from .components import CONFLICT_SPACES, CONFLICTS, LETTERS, PRICED_SPACES, SPACES
from .favours import PickFavour
from .gains import shortfall
from .goods import SQUIRES, counted
from .realm import (
    LancasterStep,
    Realm,
    castle,
    colour_of,
    county,
    court,
    fault,
    is_ally,
    knight,
    line,
    plain_verb,
    reserve,
    seat_of,
    squires_with,
    verb_for,
    who,
)

TARGETS = {"county": LETTERS, "castle": SPACES, "conflict": CONFLICTS}


class Placement(NamedTuple):
    colour: str
    kind: str
    target: str
    strength: int
    squires: int = 0

    @classmethod
    def read(cls, action: Action) -> Self:
        target, *numbers = action.args
        return cls(colour_of(action), plain_verb(action), target, *map(int, numbers))

    def action(self) -> Action:
        squires = (f"+{self.squires}",) if self.squires else ()
        return line(self.colour, self.kind, self.target, str(self.strength), *squires)


class Place(LancasterStep, frozen=True):
    """One placement, whoever's turn it is."""

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        move = Placement.read(action)
        yield from _knight_objections(table, move)
        yield from _objections(table, move)

    def resolve(self, table: Realm, action: Action) -> None:
        move = Placement.read(action)
        if move.strength not in table.strengths(court(move.colour)):
            table.move(knight(move.colour, move.strength), reserve(move.colour), court(move.colour))
        table.pay(action.seat, {SQUIRES: move.squires})
        {"county": _enter_county, "castle": _enter_castle, "conflict": _enter_conflict}[move.kind](
            table, move
        )


class Turn(Place, frozen=True, tag="place"):
    """`idle` counts the seats in a row before this one that passed or were skipped (L3.3)."""

    seat: str
    idle: int = 0

    def ask(self, table: Realm) -> Question | None:
        may_pass = not self._can_place(table, squires=0)
        if may_pass and not self._can_place(table, table.count(SQUIRES, self.seat)):
            return None
        verbs = tuple(verb_for(colour, kind) for colour in table.colours_of(self.seat) for kind in TARGETS)
        prompt = f"{who(self.seat)} places a knight{', or passes' if may_pass else ''}."
        return Question((self.seat,), verbs, prompt, "L3.1", may_pass)

    def run(self, table: Realm) -> None:
        if self.idle + 1 < len(table.seats):
            table.then(Turn(table.left_of(self.seat), self.idle + 1))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for move in _bare_placements(table, seat):
            most = table.count(SQUIRES, seat) if move.kind == "county" and move.colour == seat else 0
            yield from (move._replace(squires=squires).action() for squires in range(most + 1))

    def resolve(self, table: Realm, action: Action) -> None:
        super().resolve(table, action)
        table.then(Turn(table.left_of(self.seat)))

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} passes.")
        self.run(table)

    def weight(self, table: Realm, action: Action) -> float:
        if action.verb == DONE:
            return 1
        move = Placement.read(action)
        if move.kind != "county":
            return 2.5 if move.kind == "conflict" else 0.4
        holder = table.holder(move.target)
        needed = max(0, _defence(holder) + 1 - move.strength) if holder else 0
        return 2 * 0.15 ** (move.squires - needed)

    def _can_place(self, table: Realm, squires: int) -> bool:
        moves = (move._replace(squires=squires) for move in _bare_placements(table, self.seat))
        return any(not any(_objections(table, move)) for move in moves)


class Pass(LancasterStep, frozen=True):
    """A real table's pass, when we allow none. Only `done` says so: silence may be a line out of turn."""

    def resolve(self, table: Realm, action: Action) -> None:
        table.stack.pop()
        Turn(action.seat).decline(table, action.seat)


def _bare_placements(table: Realm, seat: str) -> Iterator[Placement]:
    for colour in table.colours_of(seat):
        for strength in dict.fromkeys(table.strengths(court(colour))):
            for kind, targets in TARGETS.items():
                yield from (Placement(colour, kind, target, strength) for target in targets)


def _knight_objections(table: Realm, move: Placement) -> Iterator[Objection]:
    at_court = table.strengths(court(move.colour))
    if move.strength in at_court:
        return
    text = f"{who(move.colour)} has no {move.strength}-knight at court. At court: "
    text += f"{listed(map(str, at_court)) or 'none'}."
    if move.strength in table.strengths(reserve(move.colour)):
        # A free recruit gets no line, so a county that gives one only in this table's box shows up here.
        key = "counties" if table.round > 1 and move.strength == 1 else ""
        yield fault("place.not-at-court", "L3.1", text, key=key)
    else:
        yield fault("place.not-at-court", "L3.1", text, impossible=True)


def _objections(table: Realm, move: Placement) -> Iterator[Objection]:
    if move.squires and is_ally(move.colour):
        yield fault("ally.squires", "L10.4", "Squires cannot go with an ally's knight.")
    if move.kind == "county":
        yield from _county_objections(table, move)
    elif move.kind == "castle":
        yield from _castle_objections(table, move)
    else:
        yield from _conflict_objections(table, move)


def _defence(holder: Piece) -> int:
    return holder.strength + squires_with(holder)


def _county_objections(table: Realm, move: Placement) -> Iterator[Objection]:
    name, minimum = table.county_name(move.target), table.box.counties[move.target].minimum
    if move.strength < minimum:
        text = f"{name} needs a knight of strength {minimum} or more, not {move.strength}."
        text += " Squires do not count towards that." if move.squires else ""
        yield fault("county.minimum", "L3.4", text, key=f"counties.{move.target}.minimum")
    yield from shortfall(table, seat_of(move.colour), {SQUIRES: move.squires}, "L3.5", "for this placement")
    if (holder := table.holder(move.target)) is None:
        return
    if holder.owner == move.colour:
        yield fault("county.own-knight", "L3.7", f"{who(move.colour)} already holds {name}. Go elsewhere.")
    if table.has_allies and seat_of(holder.owner) == seat_of(move.colour):
        text = f"{who(holder.owner)} holds {name}, and a player and their ally never expel their own side."
        yield fault("county.own-side", "L10.5", text, default=is_ally(move.colour))
    if (attack := move.strength + move.squires) <= _defence(holder):
        text = f"{who(holder.owner)} holds {name} with strength {_defence(holder)}. "
        text += f"Expelling takes {_defence(holder) + 1} or more with squires, not {attack}."
        yield fault("county.too-weak", "L3.6", text, default=attack > holder.strength)


def _castle_objections(table: Realm, move: Placement) -> Iterator[Objection]:
    name = who(move.colour)
    if is_ally(move.colour) and move.target not in PRICED_SPACES:
        yield fault(
            "castle.ally-space", "L10.10", "An ally's castle has only a recruit and an upgrade space."
        )
    if move.target in table.extensions(move.colour):
        text = f"{name} has built on the {move.target} space, so it takes no knight. Use an unbuilt one."
        yield fault("castle.built", "L3.9", text, default=True)
    if table.knights_on(move.colour, move.target):
        yield fault("castle.occupied", "L3.9", f"{name} already has a knight on the {move.target} space.")
    if move.squires:
        yield fault("castle.squires", "L3.9", "Squires go only to counties, not to a castle.", default=True)


def _conflict_objections(table: Realm, move: Placement) -> Iterator[Objection]:
    if table.card(move.target) is None:
        open_now = listed(one for one in CONFLICTS if table.card(one)) or "none"
        text = f"There is no conflict card at {move.target}. Open: {open_now}."
        yield fault("conflict.no-card", "L3.13", text, impossible=True)
    taken = table.spaces_taken(move.target)
    if move.colour not in taken and len(taken) >= CONFLICT_SPACES:
        text = f"The {move.target} conflict is full: only {listed(map(who, taken))} may send more knights."
        yield fault("conflict.full", "L3.10", text)
    if move.squires:
        yield fault("conflict.squires", "L3.12", "Squires go only to counties, not to a conflict.")


def _enter_county(table: Realm, move: Placement) -> None:
    escort = f" with {counted(move.squires, SQUIRES)}" if move.squires else ""
    table.tell(
        f"{who(move.colour)} sends a {move.strength}-knight{escort} to {table.county_name(move.target)}."
    )
    if holder := table.holder(move.target):
        _expel(table, holder, move)
    one = knight(move.colour, move.strength)
    tags = (f"+{move.squires}",) if move.squires else ()
    table.move(one, court(move.colour), county(move.target), one.but(tags=tags))


def _expel(table: Realm, holder: Piece, move: Placement) -> None:
    attack, lost = move.strength + move.squires, squires_with(holder)
    attacker = Side(move.colour, (seat_of(move.colour),), attack)
    defender = Side(holder.owner, (seat_of(holder.owner),), _defence(holder), lost)
    text = f"{who(holder.owner)}'s {holder.strength}-knight is expelled, {attack} to {defender.strength}, "
    text += f"and returns to court{f', losing {counted(lost, SQUIRES)}' if lost else ''}."
    place = table.box.counties[move.target].name
    table.open_conflict("expulsion", "expulsion", place, attacker, replace(defender, losses=0))
    attempt = f"{who(move.colour)} enters {table.county_name(move.target)} with strength {attack}."
    table.advance_conflict("expulsion", Beat(move.colour, attempt, amount=attack))
    table.settle_conflict("expulsion", "expelled", attacker.seats, text, attacker, defender)
    table.send_to_court(county(move.target))
    table.tell(text)


def _enter_castle(table: Realm, move: Placement) -> None:
    one = knight(move.colour, move.strength)
    table.move(one, court(move.colour), castle(move.colour), one.but(tags=(move.target,)))
    table.tell(f"{who(move.colour)} puts a {move.strength}-knight on the castle's {move.target} space.")


def _enter_conflict(table: Realm, move: Placement) -> None:
    one, taken = knight(move.colour, move.strength), table.spaces_taken(move.target)
    space = taken.get(move.colour, max(taken.values(), default=0) + 1)
    table.move(one, court(move.colour), move.target, one.but(slot=space))
    verb = "reinforces" if move.colour in taken else "joins"
    text = f"{who(move.colour)} {verb} the {move.target} conflict with a {move.strength}-knight."
    table.tell(text)
    france.note_reinforcement(table, move.target, text, move.strength)
    table.then(PickFavour(move.colour))
