"""Numbers that each seat has: plain counters, and score tracks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.objections import cannot_repair
from tablescribe.domain.kit.values import ReadOnly, audience
from tablescribe.domain.table.facts import Scored
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.position import EVERYONE, Audience

T = TypeVar("T", bound=Draft[Any])

CORRECTION = ("correction", "Set by the scribe")
"""The source and the reason of a score that a `set` line changes."""


class Counts(Generic[T]):
    """A number for each seat, as `check` reads it and `set` corrects it. Subclass it for a worked-out one."""

    def __init__(self, table: T, name: str) -> None:
        self.table, self.name = table, name

    def __getitem__(self, seat: str) -> Points:
        return self.table.state.points(self.name, seat)

    def __iter__(self) -> Iterator[str]:
        """The seats that have one."""
        return iter(self.table.seats)

    def correct(self, seat: str, value: int) -> None:
        raise cannot_repair(f"{self.name} follows from the rest of the position, so `set` that instead.")

    def is_open(self, seat: str) -> bool:
        """Whether everyone sees it, so that a `set` of it is no secret."""
        return True


class Tallies(Counts[Draft[Any]]):
    def __init__(self, table: Draft[Any], tally: "Tally") -> None:
        super().__init__(table, tally.name)
        self._tally = tally

    def __getitem__(self, seat: str) -> int:
        return self.table.state.count(self.name, seat)

    def __setitem__(self, seat: str, value: int) -> None:
        self.table.set_count(self.name, seat, value, self._audience(seat))

    def correct(self, seat: str, value: int) -> None:
        if (within := self._tally.within) and value not in within:
            raise cannot_repair(f"A player holds from {within[0]} to {within[-1]} {self.name}.")
        self[seat] = value

    def is_open(self, seat: str) -> bool:
        return self._audience(seat) == EVERYONE

    def _audience(self, seat: str) -> Audience:
        counter = self.table.state.counters.get(self.name, {}).get(seat)
        return counter.seen_by if counter else audience(self._tally.seen_by, seat)


@dataclass(frozen=True)
class Tally(ReadOnly):
    """A counter, as in `gold = Tally("gold", OWNER)` and `table.gold[seat] += 2`. `set` keeps it `within`."""

    name: str
    seen_by: Audience
    within: range | None = None

    def __get__(self, table: Draft[Any], owner: type) -> Tallies:
        return Tallies(table, self)


class Scores(Counts[Draft[Any]]):
    def score(self, seat: str, amount: Points, source: str, why: str) -> None:
        """`source` groups the points on a scoreboard, as "law" does, and `why` names them."""
        self.table.score(self.name, seat, amount, source, why)

    def write(self, seat: str, amount: Points, source: str, why: str) -> None:
        """As `score`, but a nought is kept too, as on a score sheet."""
        self.table.emit(Scored(self.name, seat, exact(amount), source, why))

    def correct(self, seat: str, value: Points) -> None:
        self.score(seat, value - self[seat], *CORRECTION)


@dataclass(frozen=True)
class ScoreTrack(ReadOnly):
    """A public score. Only `score` changes it, so a scoreboard adds up. The first is the main one."""

    name: str

    def __get__(self, table: Draft[Any], owner: type) -> Scores:
        return Scores(table, self.name)
