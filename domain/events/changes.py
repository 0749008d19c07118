"""What can happen to an event. Tags and field names are a stored format: only add, with defaults."""

from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.events.competition import (
    Call,
    CallState,
    Caution,
    Claim,
    Clock,
    Competition,
    Entrant,
    Match,
    Relief,
    Round,
)
from tablescribe.domain.events.terms import Bye, Terms

ERASABLE = ("name", "particulars", "note", "heading")
"""The fields that hold people's names and words. They are stored beside the log, so that they can go."""


class _Change(Struct, frozen=True, tag_field="$type", omit_defaults=True):
    def apply(self, competition: Competition) -> Competition:
        raise NotImplementedError


class Founded(_Change, frozen=True, tag="founded"):
    id: UUID
    terms: Terms
    league: UUID | None = None
    trusted: bool = False
    heading: str = ""


class Amended(_Change, frozen=True, tag="amended"):
    terms: Terms

    def apply(self, competition: Competition) -> Competition:
        return replace(competition, terms=self.terms)


class Entered(_Change, frozen=True, tag="entered"):
    entrant: int
    name: str
    rating: int = 0
    particulars: str = ""

    def apply(self, competition: Competition) -> Competition:
        entrant = Entrant(self.entrant, self.name, self.rating, self.particulars)
        return replace(competition, entrants={**competition.entrants, self.entrant: entrant})


class _OfEntrant(_Change, frozen=True):
    entrant: int

    def _with(self, competition: Competition, **changes: Any) -> Competition:
        entrant = replace(competition.entrants[self.entrant], **changes)
        return replace(competition, entrants={**competition.entrants, self.entrant: entrant})


class Renamed(_OfEntrant, frozen=True, tag="renamed"):
    name: str

    def apply(self, competition: Competition) -> Competition:
        return self._with(competition, name=self.name)


class Forgotten(_OfEntrant, frozen=True, tag="forgotten"):
    """The entrant's name was erased wherever it stood, so whoever holds the event must read it afresh."""

    def apply(self, competition: Competition) -> Competition:
        return competition


class Withdrew(_OfEntrant, frozen=True, tag="withdrew"):
    """Or, with `back`, came back."""

    back: bool = False

    def apply(self, competition: Competition) -> Competition:
        return self._with(competition, withdrawn=not self.back)


class Excused(_OfEntrant, frozen=True, tag="excused"):
    """The entrant sits out a round that has yet to be paired; or with no `bye`, plays in it after all."""

    round: int
    bye: Bye | None

    def apply(self, competition: Competition) -> Competition:
        byes = {**competition.entrants[self.entrant].byes, self.round: self.bye}
        return self._with(competition, byes={number: bye for number, bye in byes.items() if bye})


class Paired(_Change, frozen=True, tag="paired"):
    """It is stored together with the round's records. One that is `imported` was played elsewhere."""

    round: Round
    imported: bool = False

    def apply(self, competition: Competition) -> Competition:
        minutes = competition.terms.minutes
        clock = Clock(60 * minutes) if minutes else None
        return replace(competition, rounds=(*competition.rounds, self.round), clock=clock)


class Unpaired(_Change, frozen=True, tag="unpaired"):
    """The current round was taken back before any of its games began."""

    def apply(self, competition: Competition) -> Competition:
        calls = _without_calls_from(competition, [match.table for match in competition.round().matches])
        return replace(competition, rounds=competition.rounds[:-1], clock=None, calls=calls)


class Rearranged(_Change, frozen=True, tag="rearranged"):
    """The current round's `vacated` tables were cleared by hand, and these `matches` were seated."""

    vacated: tuple[int, ...]
    matches: tuple[Match, ...]
    byes: dict[int, Bye]

    def apply(self, competition: Competition) -> Competition:
        last = competition.round()
        kept = (match for match in last.matches if match.table not in self.vacated)
        matches = tuple(sorted((*kept, *self.matches), key=lambda match: match.table))
        competition = replace(competition, calls=_without_calls_from(competition, self.vacated))
        return _with_round(competition, replace(last, matches=matches, byes=self.byes))


class _AtTable(_Change, frozen=True):
    round: int
    table: int

    def apply(self, competition: Competition) -> Competition:
        round_ = competition.round(self.round)
        matches = tuple(self.change(one) if one.table == self.table else one for one in round_.matches)
        seated = {player for match in matches for player in match.players}
        byes = {entrant: bye for entrant, bye in round_.byes.items() if entrant not in seated}
        return _with_round(competition, replace(round_, matches=matches, byes=byes))

    def change(self, match: Match) -> Match:
        raise NotImplementedError


class Claimed(_AtTable, frozen=True, tag="claimed"):
    """A player gave a bare result, agreed to one, or with no `claim` denied it."""

    claim: Claim | None

    def change(self, match: Match) -> Match:
        return replace(match, claim=self.claim)


class Settled(_AtTable, frozen=True, tag="settled"):
    """A result went into the table's `record`, or those who are `absent` forfeited."""

    by: str
    record: UUID | None
    absent: tuple[int, ...] = ()

    def change(self, match: Match) -> Match:
        return replace(match, record=self.record, absent=self.absent, stated=(), claim=None)


class Substituted(_AtTable, frozen=True, tag="substituted"):
    relief: Relief
    substitute: int

    def change(self, match: Match) -> Match:
        players = tuple(self.substitute if one == self.relief.entrant else one for one in match.players)
        absent = tuple(one for one in match.absent if one in players)
        relieved = (*match.relieved, self.relief)
        return replace(match, players=players, absent=absent, claim=None, relieved=relieved)


class ClockSet(_Change, frozen=True, tag="clock-set"):
    clock: Clock

    def apply(self, competition: Competition) -> Competition:
        return replace(competition, clock=self.clock)


class Called(_Change, frozen=True, tag="called"):
    round: int
    table: int
    entrant: int
    note: str
    at: datetime

    def apply(self, competition: Competition) -> Competition:
        call = Call(len(competition.calls) + 1, self.round, self.table, self.entrant, self.note, self.at)
        return replace(competition, calls=(*competition.calls, call))


class Answered(_Change, frozen=True, tag="answered"):
    call: int
    state: CallState
    by: str

    def apply(self, competition: Competition) -> Competition:
        calls = (replace(one, state=self.state) if one.id == self.call else one for one in competition.calls)
        return replace(competition, calls=tuple(calls))


class Cautioned(_OfEntrant, frozen=True, tag="cautioned"):
    note: str
    by: str

    def apply(self, competition: Competition) -> Competition:
        caution = Caution(self.entrant, len(competition.rounds), self.note)
        return replace(competition, cautions=(*competition.cautions, caution))


Change = (
    Founded
    | Amended
    | Entered
    | Renamed
    | Forgotten
    | Withdrew
    | Excused
    | Paired
    | Unpaired
    | Rearranged
    | Claimed
    | Settled
    | Substituted
    | ClockSet
    | Called
    | Answered
    | Cautioned
)


def evolve(competition: Competition | None, change: Change) -> Competition:
    if competition is None:
        assert isinstance(change, Founded), "an event starts with its founding"
        return Competition(change.id, 1, change.terms, change.league, change.trusted, change.heading)
    return change.apply(replace(competition, version=competition.version + 1))


def _without_calls_from(competition: Competition, tables: Collection[int]) -> tuple[Call, ...]:
    gone = {(len(competition.rounds), table) for table in tables}
    return tuple(
        replace(one, state="done") if (one.round, one.table) in gone else one for one in competition.calls
    )


def _with_round(competition: Competition, changed: Round) -> Competition:
    rounds = (changed if one.number == changed.number else one for one in competition.rounds)
    return replace(competition, rounds=tuple(rounds))
