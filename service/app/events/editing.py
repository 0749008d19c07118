"""One write to an event: its own changes and those to its tables' records, stored together or not at all."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import IntegrityError
from msgspec.structs import astuple, replace

from tablescribe.domain.errors import Conflict
from tablescribe.domain.events.changes import Change, Entered, Paired, Rearranged, Settled, evolve
from tablescribe.domain.events.competition import Competition, Match
from tablescribe.domain.events.reports import Reports
from tablescribe.domain.events.terms import Terms
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.delay import Delay
from tablescribe.domain.record.events import Delayed, Recaptioned, Withdrawn
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.service.app.access import Issued, Link, link_of, new_link
from tablescribe.service.app.application import WRITE_ATTEMPTS, Retryable, Tablescribe
from tablescribe.service.app.claims import Person
from tablescribe.service.storage.competitions import seat_rows
from tablescribe.service.storage.grants import grant_row, telling
from tablescribe.service.storage.links import link_rows
from tablescribe.service.storage.requests import earlier_write, request_row
from tablescribe.service.storage.store import Alongside

_LOCKS = [Lock() for _ in range(64)]


def referee_for(terms: Terms, players: int) -> Referee:
    game = game_named(terms.game)
    if terms.online:
        setup = game.new_setup(terms.seats[:players], terms.options, None, "enforce", "server", True)
    else:
        setup = game.new_setup(terms.seats[:players], terms.options, None, "flag", "table", True)
    return Referee(setup, game)


class Edit:
    """`event` has the changes applied so far. `reports` are those of before the edit."""

    def __init__(self, app: Tablescribe, event: Competition, by: Link) -> None:
        self.app, self.event, self.by = app, event, by
        self.changes: list[Change] = []
        self.rows: Alongside = ()
        self._writings: dict[UUID, Writing] = {}
        self._referees: dict[int, Referee] = {}
        self._before = event

    @cached_property
    def reports(self) -> Reports:
        return self.app.events.reports(self._before)

    def add(self, *changes: Change) -> None:
        for change in changes:
            self.event = evolve(self.event, change)
            self.changes.append(change)

    def also(self, rows: Alongside) -> None:
        self.rows = [*self.rows, *rows]

    def writing(self, record_id: UUID) -> Writing:
        if record_id not in self._writings:
            self._writings[record_id] = Writing(self.app.store.glance(record_id).record)
        return self._writings[record_id]

    def lay(self, round_: int, table: int, players: Sequence[int]) -> Match:
        """A table with a new record, whose seats the players' links open."""
        terms, size = self.event.terms, len(players)
        if size not in self._referees:
            self._referees[size] = referee_for(terms, size)
        names = dict(zip(terms.seats, self.event.names(tuple(players)), strict=False))
        title, today = f"Round {round_}, table {table}", datetime.now(UTC).astimezone().date().isoformat()
        writing = Writing.create(
            self._referees[size], Captions(title, terms.name, today, names), terms.listed
        )
        if terms.delay != Delay():
            writing.append(Delayed(self.by.id, terms.delay))
        self._writings[writing.record.id] = writing
        self.give_seats(writing.record.id, dict(zip(terms.seats, players, strict=False)))
        return Match(table, tuple(players), writing.record.id)

    def record_for(self, round_: int, match: Match) -> UUID:
        """A table that came in a file gets its record when it needs one."""
        record_id = match.record or self.lay(round_, match.table, match.players).record
        assert record_id is not None
        if not match.record:
            self.add(Settled(round_, match.table, self.by.id, record_id))
        return record_id

    def give_seats(self, record_id: UUID, entrants: dict[str, int]) -> None:
        """A member is also granted the seat, which puts it in their games and tells them of it."""
        players = {seat: self.event.entrants[number].name for seat, number in entrants.items()}
        issued = [new_link("seat", seat) for seat in entrants]
        self.also(seat_rows(self.event.id, record_id, entrants.items()))
        self.also(self.app.people.hand_out(record_id, players, issued, "pairing")[0])

    def issue(self, issued: Sequence[Issued], replacing: bool = False) -> list[Issued]:
        """A member's link goes to them, and is shown to nobody: it comes back with no token.

        Unless it is `replacing`, they go on with any that they hold, which their open pages are using.
        """
        members, shown = self._members(), []
        grants = [] if replacing else self.app.people.grants.to([self.event.id])
        held = {(one.seat, one.person): link_of(one) for one in grants}
        for one in issued:
            member = members.get(one.link.seat)
            if member and (link := held.get((one.link.seat, member.id))):
                shown.append(Issued(link, ""))
                continue
            self.also(link_rows(self.event.id, [one.stored]))
            if member:
                self.also([grant_row(member.id, self.event.id, "event", astuple(one.link))])
            shown.append(one._replace(token="") if member else one)
        return shown

    def _members(self) -> dict[str, Person]:
        """By their links' seat, which is the entrant's number."""
        return self.app.people.seated({str(one.number): one.name for one in self.event.entrants.values()})

    def _tell_of_byes(self) -> None:
        round_, before = self.event.round(), self._before.rounds
        earlier = before[-1].byes if len(before) == round_.number else {}
        self.also([telling(self.event.id, one) for one in round_.byes.keys() - earlier.keys()])

    def clear(self, match: Match) -> None:
        """Withdraws the record of a table that will not be played, and takes its seats back."""
        if self.reports[match.record].has_begun or match.stated:
            text = f"The game at table {match.table} has begun. Take its result back, or use a substitute."
            raise Conflict("table.begun", text)
        if match.record:
            self.withdraw(match.record)
            seats = self.event.terms.seats[: len(match.players)]
            self.also(seat_rows(self.event.id, match.record, ((seat, 0) for seat in seats)))

    def withdraw(self, record_id: UUID) -> None:
        if not (writing := self.writing(record_id)).record.withdrawn:
            writing.append(Withdrawn(self.by.id))

    def caption(self, match: Match, entrant: int) -> None:
        """Puts an entrant's present name on their seat."""
        if match.record:
            writing, seat = self.writing(match.record), self.event.terms.seats[match.players.index(entrant)]
            old, name = writing.record.captions, writing.text(self.event.entrants[entrant].name)
            captions = replace(old, players=old.players | {seat: name})
            writing.append(Recaptioned(self.by.id, captions, writing.record.listed))

    def save(self) -> None:
        if any(isinstance(change, Entered | Paired) for change in self.changes):
            # Also for those who became members after they had entered.
            self.issue([new_link("seat", seat) for seat in self._members()])
        if any(isinstance(change, Paired | Rearranged) for change in self.changes):
            self._tell_of_byes()
        records = [writing for writing in self._writings.values() if writing.events]
        self.app.events.store.save(self.event, self.changes, records, self.rows)


class Caller(NamedTuple):
    """Who asks something of which event. With `once`, asking again stores nothing."""

    app: Tablescribe
    event: Competition
    link: Link
    once: Retryable | None = None

    def edit(self, decide: Callable[[Edit], object]) -> Competition:
        """It runs again after a lost race, be that for the event or for one of its records."""
        app, event_id = self.app, self.event.id
        with _LOCKS[event_id.int % len(_LOCKS)]:
            for _ in range(WRITE_ATTEMPTS):
                before = app.events.store.get(event_id)
                if self.is_repeat:
                    return app.events.store.get(event_id)
                edit = Edit(app, before, self.link)
                decide(edit)
                with suppress(IntegrityError):
                    if edit.changes:
                        edit.also([request_row(self.once, before, edit.event)] if self.once else [])
                        edit.save()
                    return edit.event
        raise Conflict("write.contended", "Too many others are changing this event. Try again.")

    @property
    def is_repeat(self) -> bool:
        return bool(self.once and earlier_write(self.app.database, self.event.id, self.once))
