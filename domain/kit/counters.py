"""Numbers that each seat has: plain counters, and score tracks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.objections import cannot_repair
from tablescribe.domain.kit.values import ReadOnly, audience
from tablescribe.domain.table.actions import UNKNOWN
from tablescribe.domain.table.facts import Scored, ValueSet
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.position import EVERYONE, UNKNOWN_COUNT, Audience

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

    def forget(self, seat: str) -> None:
        """For `set NAME SEAT ?`."""
        raise cannot_repair(f"{self.name} cannot be unknown.")

    def most_with_yes(self) -> int | None:
        """If it is 1 for yes and 0 for no: how many seats can have a yes. A form then offers the seats."""
        return None

    def seen_by(self, seat: str) -> Audience:
        return EVERYONE


class Tallies(Counts[Draft[Any]]):
    def __init__(self, table: Draft[Any], tally: "Tally") -> None:
        self.table, self.name, self._tally = table, tally.name, tally

    def __getitem__(self, seat: str) -> int:
        return self.table.state.count(self.name, seat)

    def __setitem__(self, seat: str, value: int) -> None:
        self.table.set_count(self.name, seat, value, self.seen_by(seat))

    def correct(self, seat: str, value: int) -> None:
        if (within := self._tally.within) and value not in within:
            raise cannot_repair(f"A player holds from {within[0]} to {within[-1]} {self.name}.")
        self[seat] = value
        if self.seen_by(seat) != EVERYONE or self.was_set(seat):
            self.table.emit(ValueSet(UNKNOWN_COUNT.format(self.name, seat), "set", EVERYONE))

    def forget(self, seat: str) -> None:
        """From here on it holds the least that the seat can have."""
        self[seat] = self._tally.within[0] if self._tally.within else 0
        self.table.emit(ValueSet(UNKNOWN_COUNT.format(self.name, seat), UNKNOWN, EVERYONE))

    def is_known(self, seat: str) -> bool:
        return self.table.state.knows(self.name, seat)

    def was_set(self, seat: str) -> bool:
        """Whether a `set` line has changed it in secret, so that the others can no longer work it out."""
        return UNKNOWN_COUNT.format(self.name, seat) in self.table.state.values

    def seen_by(self, seat: str) -> Audience:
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
    meaning: str = ""

    def __get__(self, table: Draft[Any], owner: type) -> Scores:
        return Scores(table, self.name)
