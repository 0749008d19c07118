"""The checkers as one player sees them, and every way to play a roll. It knows no turns and no record."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

OFF, HOME, BAR = 0, 6, 25
CHECKERS = 15
START = {24: 2, 13: 5, 8: 3, 6: 5}

Hop = tuple[int, int]
"""One checker's start and end, as its owner numbers the points."""
Way = tuple[Hop, ...]


class Position(NamedTuple):
    """How many checkers each side has at each point, by its own numbers."""

    own: tuple[int, ...]
    other: tuple[int, ...]

    @property
    def turned(self) -> "Position":
        return Position(self.other, self.own)

    @property
    def pips(self) -> int:
        return sum(point * count for point, count in enumerate(self.own))

    @property
    def hindmost(self) -> int:
        return next(point for point in range(BAR, -1, -1) if self.own[point] or point == OFF)

    def facing(self, point: int) -> int:
        """The opponent's checkers on a point."""
        return self.other[BAR - point] if OFF < point < BAR else 0

    def after(self, hops: Iterable[Hop]) -> "Position":
        """B4: a checker hits only where a hop ends. A count below nought means that a hop had no checker."""
        own, other = list(self.own), list(self.other)
        for start, end in hops:
            own[start] -= 1
            own[end] += 1
            if OFF < end < BAR and other[BAR - end] == 1:
                other[BAR - end], other[BAR] = 0, other[BAR] + 1
        return Position(tuple(own), tuple(other))

    def hops(self, die: int, highest: int = BAR) -> Iterator[Hop]:
        """B2, B4, B5: those that one number allows."""
        hindmost = self.hindmost
        for start in (BAR,) if hindmost == BAR else range(min(hindmost, highest), OFF, -1):
            end = max(start - die, OFF)
            may_bear_off = hindmost <= HOME and start in (die, hindmost)
            if self.own[start] and (self.facing(end) < 2 if end else may_bear_off):
                yield start, end

    @property
    def loss(self) -> str:
        """B7: what it is for this side, once the other has borne off."""
        return "single" if self.own[OFF] else "backgammon" if self.hindmost >= BAR - HOME else "gammon"


def side_of(counts: Mapping[int, int]) -> tuple[int, ...]:
    """The checkers that `counts` leaves out are off."""
    return CHECKERS - sum(counts.values()), *(counts.get(point, 0) for point in range(1, BAR + 1))


def numbers_of(dice: Sequence[int]) -> tuple[int, ...]:
    """B2: what there is to play, largest first."""
    return tuple(sorted(dice, reverse=True)) * (2 if dice[0] == dice[1] else 1)


def every_way(position: Position, dice: Sequence[int]) -> Iterator[tuple[Way, tuple[int, ...]]]:
    """Each way to play some of a roll, with the numbers that it uses."""
    numbers = numbers_of(dice)

    def from_here(here: Position, way: Way, order: tuple[int, ...]) -> Iterator[tuple[Way, tuple[int, ...]]]:
        yield way, order[: len(way)]
        if len(way) < len(order):
            # A double's hops can always be made from the back, so no other order is tried.
            for hop in here.hops(order[len(way)], way[-1][0] if way and len(order) > 2 else BAR):
                yield from from_here(here.after([hop]), (*way, hop), order)

    for order in dict.fromkeys([numbers, numbers[::-1]]):
        yield from from_here(position, (), order)


@lru_cache(maxsize=64)
def legal_plays(position: Position, dice: tuple[int, ...]) -> dict[Position, list[Way]]:
    """B3: each position that a roll can legally lead to, with the ways there."""
    ways = [(way, (len(used), sum(used))) for way, used in every_way(position, dice) if way]
    most = max((extent for _, extent in ways), default=None)
    plays: dict[Position, list[Way]] = {}
    for way in dict.fromkeys(way for way, extent in ways if extent == most):
        plays.setdefault(position.after(way), []).append(way)
    return plays
