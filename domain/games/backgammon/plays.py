"""Moving the checkers, and saying which rule a wrong play breaks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Self

from msgspec import Meta

from tablescribe.kit import Move, Objection, Word, listed, openly, title

from .notation import WRITTEN, hops_in, name_of, written
from .position import BAR, HOME, OFF, Position, Way, every_way, legal_plays
from .table import OTHER, Table, zone_of

Dice = tuple[int, ...]


def dice_of(table: Table, seat: str) -> Dice:
    """Those that the seat has rolled, and has still to play."""
    return tuple(map(int, table.faces(f"{seat}-dice")))


class Play(Move, verb="move", rule="B2", public=True):
    """Plays a whole roll, by the mover's own numbers for the points."""

    checkers: Annotated[tuple[Annotated[str, Word("FROM/TO", WRITTEN)], ...], Meta(max_length=4), "@"]

    @classmethod
    def candidates(cls, table: Table, seat: str) -> Iterator[Self]:
        position = table.position(seat)
        for ways in legal_plays(position, dice_of(table, seat)).values():
            yield cls(seat, written(position, ways[0]))

    @property
    def hops(self) -> Way:
        return tuple(hops_in(self.checkers))

    def legal_ways(self, table: Table) -> list[Way]:
        """`24/13` may leave out a hit on its way, if there is no way round it."""
        position = table.position(self.seat)
        plays, reached = legal_plays(position, dice_of(table, self.seat)), position.after(self.hops)
        if reached in plays:
            return plays[reached]
        alike = [one for one in plays if one.own == reached.own and one.other[BAR] > reached.other[BAR]]
        return plays[min(alike, key=lambda one: one.other[BAR])] if alike else []

    def meant(self, table: Table) -> Self:
        ways = self.legal_ways(table)
        return replace(self, checkers=written(table.position(self.seat), ways[0])) if ways else self

    def paths(self, table: Table) -> Iterator[list[list[str]]]:
        """A die at a time, or each checker straight to where it ends."""
        for way in dict.fromkeys(tuple(sorted(way)) for way in [*self.legal_ways(table), self.hops]):
            yield [[zone_of(self.seat, point) for point in hop] for hop in way]

    def objections(self, table: Table) -> Iterator[Objection]:
        if not self.legal_ways(table):
            yield _fault(table.position(self.seat), dice_of(table, self.seat), self.hops, self.seat)

    def resolve(self, table: Table) -> None:
        table.tell(f"{title(self.seat)} plays {_roll(dice_of(table, self.seat))}: {' '.join(self.checkers)}.")
        table.hop(self.seat, self.hops)


def _roll(dice: Sequence[int]) -> str:
    return "-".join(map(str, sorted(dice, reverse=True)))


def _fault(position: Position, dice: Dice, hops: Way, seat: str) -> Objection:
    reached, who = position.after(hops), title(seat)
    if empty := [name_of(point) for point, count in enumerate(reached.own) if count < 0]:
        return openly.impossible("move.no-checker", "B2", f"{who} has too few checkers on {listed(empty)}.")
    if any(end == BAR or start in (OFF, end) for start, end in hops):
        return openly.impossible(
            "move.nowhere", "B2", "A checker moves from a point or the bar, to another or off."
        )
    if closed := dict.fromkeys(str(end) for _, end in hops if position.facing(end) > 1):
        text = f"{title(OTHER[seat])} holds {who}'s {listed(closed)} point, so no checker can land there."
        return openly.impossible("move.closed", "B2", text)
    if reached.own[BAR] and any(start != BAR for start, _ in hops):
        return openly.illegal(
            "move.bar-first", "B4", f"{who} has a checker on the bar, which must enter first."
        )
    if reached.own[OFF] > position.own[OFF] and reached.hindmost > HOME:
        text = f"{who} may not bear off with a checker on {name_of(reached.hindmost)}."
        return openly.illegal("move.not-home", "B5", text)
    used = [used for way, used in every_way(position, dice) if position.after(way).own == reached.own]
    if not used:
        bears_off = any(end == OFF for _, end in hops)
        text = f"{_roll(dice)} cannot be played so."
        return openly.illegal("move.wrong-pips", "B5" if bears_off else "B2", text)
    if len(used[0]) == max(len(way) for way, _ in every_way(position, dice)):
        text = f"Only one number of {_roll(dice)} can be played, so it must be the {max(dice)}."
        return openly.illegal("move.larger", "B3", text)
    return openly.illegal("move.unused", "B3", f"More of {_roll(dice)} can be played, so it must be.")
