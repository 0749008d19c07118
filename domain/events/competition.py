"""The `Competition` aggregate: who has entered, and who sat where. Results stay in the tables' records."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import Malformed, NotFound, advice_on
from tablescribe.domain.events.terms import Bye, Played, Terms
from tablescribe.domain.people.names import folded
from tablescribe.domain.wording import listed, quoted

Places = tuple[int, ...]
"""Each player's place at a table, in seat order. One who forfeited has 0, and where all lost nobody has 1."""
CallState = Literal["waiting", "taken", "done"]


class Entrant(Struct, frozen=True):
    """`particulars` are the columns of a TRF file that only go back into one. `byes` are those asked for."""

    number: int
    name: str
    rating: int = 0
    particulars: str = ""
    withdrawn: bool = False
    byes: dict[int, Bye] = {}


class Claim(Struct, frozen=True):
    """A bare result that waits for the players who have not `agreed`."""

    places: Places
    agreed: tuple[int, ...]


class Relief(Struct, frozen=True):
    """An entrant who had the seat at this index until the record's `version`, when a substitute took it."""

    seat: int
    entrant: int
    version: int


class Match(Struct, frozen=True, omit_defaults=True):
    """One table in one round, with its players in seat order. Those who are `absent` have forfeited.

    A game that came in a file has no record, and its result is `stated`.
    """

    table: int
    players: tuple[int, ...]
    record: UUID | None = None
    absent: tuple[int, ...] = ()
    stated: tuple[Played, ...] = ()
    unrated: bool = False
    claim: Claim | None = None
    relieved: tuple[Relief, ...] = ()

    @property
    def is_walkover(self) -> bool:
        return len(self.players) - len(self.absent) < 2

    def holder(self, seat: int, version: int) -> int:
        """Who sat in a seat at a version of the record."""
        earlier = (one.entrant for one in self.relieved if one.seat == seat and version <= one.version)
        return next(earlier, self.players[seat])


class Counted(Struct, frozen=True, array_like=True):
    """A result as a pairing found it."""

    round: int
    table: int
    places: Places


class Round(Struct, frozen=True, omit_defaults=True):
    """`counted` has the results that it was paired on, less those that an earlier pairing found the same."""

    number: int
    matches: tuple[Match, ...]
    byes: dict[int, Bye] = {}
    counted: tuple[Counted, ...] = ()
    warning: str = ""

    def match(self, table: int) -> Match:
        if found := next((match for match in self.matches if match.table == table), None):
            return found
        raise NotFound("table.unknown", f"Round {self.number} has no table {table}.")

    def match_of(self, entrant: int) -> Match | None:
        return next((match for match in self.matches if entrant in match.players), None)


class Clock(Struct, frozen=True):
    """The `seconds` that were left when it was last started, at `since`; or that are left while it stands."""

    seconds: float
    since: datetime | None = None

    def left(self, now: datetime) -> float:
        return self.seconds - ((now - self.since).total_seconds() if self.since else 0)


class Call(Struct, frozen=True):
    """A table wants a judge. `entrant` is 0 if its scribe called."""

    id: int
    round: int
    table: int
    entrant: int
    note: str
    at: datetime
    state: CallState = "waiting"


class Caution(Struct, frozen=True):
    """A judge's warning that no record holds."""

    entrant: int
    round: int
    note: str


class Competition(Struct, frozen=True):
    """An evening names the `league` that it counts for. Only a `trusted` league counts private records.

    `heading` has the lines of a TRF file that say where, when and under whom it was played.
    """

    id: UUID
    version: int
    terms: Terms
    league: UUID | None = None
    trusted: bool = False
    heading: str = ""
    entrants: dict[int, Entrant] = {}
    rounds: tuple[Round, ...] = ()
    clock: Clock | None = None
    calls: tuple[Call, ...] = ()
    cautions: tuple[Caution, ...] = ()

    @property
    def listed(self) -> bool:
        return self.terms.listed

    @property
    def planned_rounds(self) -> int:
        """0 if it goes on until it is decided, or for as long as the organiser likes."""
        if self.terms.rounds or self.terms.system != "round-robin":
            return self.terms.rounds
        count, size = len(self.roster), self.terms.table_size
        return max(count - 1 + count % 2 if size == 2 else -((1 - count) // (size - 1)), 1)

    @property
    def roster(self) -> list[int]:
        """Those of the first round, and then late entrants. A new substitute has another's place."""
        places: dict[int, int] = {}
        for round_ in self.rounds:
            seated = (match.holder(seat, 0) for match in round_.matches for seat in range(len(match.players)))
            for player in sorted((*round_.byes, *seated)):
                places.setdefault(player, len(places))
            for match in round_.matches:
                for relief in match.relieved:
                    if (heir := match.holder(relief.seat, relief.version + 1)) not in places:
                        places[heir] = places.pop(relief.entrant)
        late = (one.number for one in self.entrants.values() if not (one.withdrawn or one.number in places))
        return [*sorted(places, key=places.__getitem__), *late]

    @property
    def seeding(self) -> list[int]:
        """The entrants' numbers, top seed first."""
        return list(dict.fromkeys((*self.terms.dutch.seeding, *sorted(self.entrants))))

    def round(self, number: int | None = None) -> Round:
        """By default, the current one."""
        if not self.rounds:
            raise NotFound("round.unknown", "No round has been paired yet.")
        if number is not None and not 1 <= number <= len(self.rounds):
            raise NotFound("round.unknown", f"Round {number} has not been paired.")
        return self.rounds[(number or 0) - 1]

    def matches(self) -> Iterator[tuple[Round, Match]]:
        return ((round_, match) for round_ in self.rounds for match in round_.matches)

    def match_recorded_in(self, record: UUID) -> tuple[Round, Match]:
        if found := next((pair for pair in self.matches() if pair[1].record == record), None):
            return found
        raise NotFound("table.unknown", "This game is no longer one of its event's.")

    def entrant(self, who: int | str) -> Entrant:
        """By number or by name. A name that is all digits comes before a number."""
        if isinstance(who, str):
            named = [one for one in self.entrants.values() if folded(one.name) == folded(who)]
            if named[1:]:
                numbers = listed((str(one.number) for one in named), "or")
                raise Malformed("entrant.ambiguous", f"Several are called {quoted(who)}. Give {numbers}.")
            if named:
                return named[0]
        digits = str(who).strip()
        if digits.isdecimal() and len(digits) < 10 and int(digits) in self.entrants:
            return self.entrants[int(digits)]
        advice = advice_on(digits, (one.name for one in self.entrants.values()))
        raise NotFound("entrant.unknown", f"{quoted(digits)} has not entered this event.{advice}")

    def names(self, numbers: tuple[int, ...]) -> list[str]:
        return [self.entrants[number].name for number in numbers]
