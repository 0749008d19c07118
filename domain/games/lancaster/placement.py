"""L3: knights go from court to the counties, the castles and France."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from tablescribe.kit import Ask, Beat, Done, Objection, Piece, Side, Step, Word, listed, openly

from . import france
from .colours import Order, seat_of, who, with_ally_form
from .components import CONFLICT_SPACES, CONFLICTS, LETTERS, PRICED_SPACES, SPACES
from .favours import PickFavour
from .gains import shortfall
from .goods import SQUIRES, counted
from .realm import Conflict, County, Realm, Space, Strength, knight, squires_with, strengths

SQUIRE_COUNT = re.compile(r"\+[0-9]{1,3}")


class Placement(Order):
    target: str
    strength: Annotated[Strength, "with a #-knight"]
    squires: Annotated[int, Word("+N", SQUIRE_COUNT, written="+{}"), "and # squire(s)"] = 0

    @classmethod
    def targets(cls, table: Realm, strength: int) -> Sequence[str]:
        """Where a knight of this strength might go."""
        raise NotImplementedError

    def objections(self, table: Realm) -> Iterator[Objection]:
        if self.strength not in (at_court := table.at_court(self.colour)):
            text = f"{who(self.colour)} has no {self.strength}-knight at court. At court: "
            text += f"{listed(map(str, at_court)) or 'none'}."
            if self.strength in strengths(table.reserve[self.colour]):
                # A free recruit gets no line, so a county that gives one only in this box shows up here.
                key = "counties" if table.round > 1 and self.strength == 1 else ""
                yield openly.illegal("place.not-at-court", "L3.1", text, key=key)
            else:
                yield openly.impossible("place.not-at-court", "L3.1", text)
        if self.squires and self.for_ally:
            yield openly.illegal("ally.squires", "L10.4", "Squires cannot go with an ally's knight.")
        yield from self.target_objections(table)

    def resolve(self, table: Realm) -> None:
        one, court = knight(self.colour, self.strength), table.court[self.colour]
        if one not in court:
            table.move(one, table.reserve[self.colour], court)
        table.pay(self.seat, {SQUIRES: self.squires})
        self.enter(table, one)

    def target_objections(self, table: Realm) -> Iterator[Objection]:
        raise NotImplementedError

    def enter(self, table: Realm, one: Piece) -> None:
        raise NotImplementedError


@with_ally_form()
class ToCounty(Placement, verb="county", rule="L3.4"):
    """Places a knight in a county, with N squires."""

    target: County

    @classmethod
    def targets(cls, table: Realm, strength: int) -> Sequence[str]:
        return [letter for letter in LETTERS if strength >= table.box.counties[letter].minimum]

    def target_objections(self, table: Realm) -> Iterator[Objection]:
        if self.strength < (minimum := table.box.counties[self.target].minimum):
            name = table.county_name(self.target)
            text = f"{name} needs a knight of strength {minimum} or more, not {self.strength}."
            text += " Squires do not count towards that." if self.squires else ""
            yield openly.illegal("county.minimum", "L3.4", text, key=f"counties.{self.target}.minimum")
        if self.squires > table.count(SQUIRES, self.seat):
            yield from shortfall(table, self.seat, {SQUIRES: self.squires}, "L3.5", "for this placement")
        if (holder := table.holder(self.target)) is None:
            return
        name = table.county_name(self.target)
        if holder.owner == self.colour:
            text = f"{who(self.colour)} already holds {name}. Go elsewhere."
            yield openly.illegal("county.own-knight", "L3.7", text)
        if table.has_allies and seat_of(holder.owner) == self.seat:
            text = (
                f"{who(holder.owner)} holds {name}, and a player and their ally never expel their own side."
            )
            yield openly.illegal("county.own-side", "L10.5", text, default=self.for_ally)
        if (attack := self.strength + self.squires) <= _defence(holder):
            text = f"{who(holder.owner)} holds {name} with strength {_defence(holder)}. "
            text += f"Expelling takes {_defence(holder) + 1} or more with squires, not {attack}."
            yield openly.illegal("county.too-weak", "L3.6", text, default=attack > holder.strength)

    def enter(self, table: Realm, one: Piece) -> None:
        escort = f" with {counted(self.squires, SQUIRES)}" if self.squires else ""
        table.tell(
            f"{who(self.colour)} sends a {self.strength}-knight{escort} to {table.county_name(self.target)}."
        )
        if holder := table.holder(self.target):
            self._expel(table, holder)
        tags = (f"+{self.squires}",) if self.squires else ()
        table.move(one, table.court[self.colour], table.county[self.target], one.but(tags=tags))

    def _expel(self, table: Realm, holder: Piece) -> None:
        attack, lost = self.strength + self.squires, squires_with(holder)
        attacker = Side(self.colour, (self.seat,), attack)
        defender = Side(holder.owner, (seat_of(holder.owner),), _defence(holder), lost)
        text = (
            f"{who(holder.owner)}'s {holder.strength}-knight is expelled, {attack} to {defender.strength}, "
        )
        text += f"and returns to court{f', losing {counted(lost, SQUIRES)}' if lost else ''}."
        place = table.box.counties[self.target].name
        table.open_conflict("expulsion", "expulsion", place, attacker, replace(defender, losses=0))
        attempt = f"{who(self.colour)} enters {table.county_name(self.target)} with strength {attack}."
        table.advance_conflict("expulsion", Beat(self.colour, attempt, amount=attack))
        table.settle_conflict("expulsion", "expelled", attacker.seats, text, attacker, defender)
        table.send_to_court(table.county[self.target])
        table.tell(text)

    def weight(self, table: Realm) -> float:
        return 2 * 0.15 ** (self.squires - _squires_needed(table, self.target, self.strength))


def _squires_needed(table: Realm, letter: str, strength: int) -> int:
    holder = table.holder(letter)
    return max(0, _defence(holder) + 1 - strength) if holder else 0


def _defence(holder: Piece) -> int:
    return holder.strength + squires_with(holder)


@with_ally_form()
class ToCastle(Placement, verb="castle", rule="L3.9", weight=0.4):
    """Places a knight on a castle space. Squires are illegal."""

    target: Space

    @classmethod
    def targets(cls, table: Realm, strength: int) -> Sequence[str]:
        return SPACES

    def target_objections(self, table: Realm) -> Iterator[Objection]:
        name, space = who(self.colour), self.target
        if self.for_ally and space not in PRICED_SPACES:
            text = "An ally's castle has only a recruit and an upgrade space."
            yield openly.illegal("castle.ally-space", "L10.10", text)
        if space in table.extensions[self.colour].faces:
            text = f"{name} has built on the {space} space, so it takes no knight. Use an unbuilt one."
            yield openly.illegal("castle.built", "L3.9", text, default=True)
        if table.knights_on(self.colour, space):
            yield openly.illegal(
                "castle.occupied", "L3.9", f"{name} already has a knight on the {space} space."
            )
        if self.squires:
            text = "Squires go only to counties, not to a castle."
            yield openly.illegal("castle.squires", "L3.9", text, default=True)

    def enter(self, table: Realm, one: Piece) -> None:
        table.move(one, table.court[self.colour], table.castle[self.colour], one.but(tags=(self.target,)))
        table.tell(f"{who(self.colour)} puts a {self.strength}-knight on the castle's {self.target} space.")


@with_ally_form()
class ToConflict(Placement, verb="conflict", rule="L3.10", weight=2.5):
    """Joins or reinforces a conflict. Squires are illegal."""

    target: Conflict

    @classmethod
    def targets(cls, table: Realm, strength: int) -> Sequence[str]:
        return [conflict for conflict in CONFLICTS if table.card_at[conflict]]

    def target_objections(self, table: Realm) -> Iterator[Objection]:
        if not table.card_at[self.target]:
            open_now = listed(one for one in CONFLICTS if table.card_at[one]) or "none"
            text = f"There is no conflict card at {self.target}. Open: {open_now}."
            yield openly.impossible("conflict.no-card", "L3.13", text)
        taken = table.spaces_taken(self.target)
        if self.colour not in taken and len(taken) >= CONFLICT_SPACES:
            text = (
                f"The {self.target} conflict is full: only {listed(map(who, taken))} may send more knights."
            )
            yield openly.illegal("conflict.full", "L3.10", text)
        if self.squires:
            yield openly.illegal(
                "conflict.squires", "L3.12", "Squires go only to counties, not to a conflict."
            )

    def enter(self, table: Realm, one: Piece) -> None:
        taken = table.spaces_taken(self.target)
        space = taken.get(self.colour, max(taken.values(), default=0) + 1)
        table.move(one, table.court[self.colour], self.target, one.but(slot=space))
        verb = "reinforces" if self.colour in taken else "joins"
        text = f"{who(self.colour)} {verb} the {self.target} conflict with a {self.strength}-knight."
        france.narrate(table, self.target, france.ENGLAND, text, self.strength)
        table.then(PickFavour(self.colour))


class Turn(Step[Realm, Placement], tag="place"):
    """`idle` counts the seats in a row before this one that passed or were skipped (L3.3)."""

    seat: str
    idle: int = 0

    def ask(self, table: Realm) -> Ask | None:
        may_pass = not self._can_place(table, squires=0)
        if may_pass and not self._can_place(table, table.at_most(SQUIRES, self.seat)):
            return None
        moves = [kind for colour in table.colours_of(self.seat) for kind in _kinds(colour)]
        prompt = f"{who(self.seat)} places a knight{', or passes' if may_pass else ''}."
        return Ask(self.seat, prompt, "L3.1", optional=may_pass, moves=moves)

    def run(self, table: Realm) -> None:
        if self.idle + 1 < len(table.seats):
            table.then(Turn(table.left_of(self.seat), self.idle + 1))

    def candidates(self, table: Realm, seat: str) -> Iterator[Placement]:
        most = table.at_most(SQUIRES, seat)
        for kind, target, strength in self._options(table):
            if kind is ToCounty:
                escorts = range(_squires_needed(table, target, strength), most + 1)
                yield from [kind(seat, target, strength, squires) for squires in escorts]
            else:
                yield kind(seat, target, strength)

    def resolve(self, table: Realm, move: Placement) -> None:
        move.resolve(table)
        table.then(Turn(table.left_of(self.seat)))

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} passes.")
        self.run(table)

    def _options(self, table: Realm) -> Iterator[tuple[type[Placement], str, int]]:
        for colour in table.colours_of(self.seat):
            for strength in dict.fromkeys(table.at_court(colour)):
                for kind in _kinds(colour):
                    yield from [(kind, target, strength) for target in kind.targets(table, strength)]

    def _can_place(self, table: Realm, squires: int) -> bool:
        moves = (
            kind(self.seat, target, strength, squires) for kind, target, strength in self._options(table)
        )
        return any(all(one.kind != "illegal" for one in move.objections(table)) for move in moves)


def _kinds(colour: str) -> list[type[Placement]]:
    return [ToCounty.by(colour), ToCastle.by(colour), ToConflict.by(colour)]


class Pass(Step[Realm, Done]):
    """A real table's pass, when we allow none. Only `done` says so: silence may be a line out of turn."""

    def resolve(self, table: Realm, move: Done) -> None:
        table.drop_question()
        Turn(move.seat).decline(table, move.seat)
