"""What an event reads in a table's record."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.events.competition import Match, Places
from tablescribe.domain.kit.endings import main_scores
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remedies import Penalise, Warn
from tablescribe.domain.record.writing import SERVER
from tablescribe.domain.table.results import Sides, placings


class Overturn(Struct, frozen=True):
    """A ruling that changed the result from `before`, which is None if there was none."""

    dispute: int
    on_appeal: bool
    reason: str
    before: Places | None
    after: Places | None
    version: int


class Offence(Struct, frozen=True):
    """A warning or a penalty that is in force against the seat at this index."""

    seat: int
    dispute: int
    is_penalty: bool
    reason: str
    version: int


class Unsettled(Struct, frozen=True):
    dispute: int
    is_appeal: bool
    at: datetime


class Report(Struct, frozen=True):
    places: Places | None = None
    has_begun: bool = False
    overturns: tuple[Overturn, ...] = ()
    offences: tuple[Offence, ...] = ()
    unsettled: tuple[Unsettled, ...] = ()
    listed: bool = False


Reports = Mapping[UUID | None, Report]
"""By record. It also has an empty one for a table with no record."""


def report_on(history: History) -> Report:
    record = history.record
    unsettled = (
        Unsettled(one.id, one.state == "appealed", one.remarks[0].at)
        for one in record.disputes
        if one.is_open and not one.take_back
    )
    return Report(
        places_in(record),
        _has_begun(history),
        tuple(sorted(_overturns(history), key=lambda one: one.version)),
        tuple(_offences(history)),
        tuple(unsettled),
        record.listed,
    )


def _has_begun(history: History) -> bool:
    """The server's opening deal is no beginning. It is written at the record's own first moment."""
    record = history.record
    last = history.entries(max(record.length - 1, 0))
    return any(placed.entry.by != SERVER or placed.at > record.created_on for placed in last)


def places_in(record: Record) -> Places | None:
    setup, table = record.setup, record.table
    if table.result is None or record.withdrawn:
        return None
    out = {seat: order for order, seat in enumerate(table.eliminated)}
    placed = placings(Sides.of(setup), table.result, main_scores(setup, table), out)
    # An annulled game gives no outcome, and is a loss for all.
    return tuple(placed[seat].place if placed[seat].outcome else 2 for seat in setup.seats)


def result_of(match: Match, reports: Reports) -> Places | None:
    """None until there is one. Those who turned up are placed among themselves."""
    if match.is_walkover:
        return tuple(int(player not in match.absent) for player in match.players)
    if match.stated:
        return tuple(2 if mark == "lost" else 1 for mark in match.stated)
    places = reports[match.record].places
    if places is None or not match.absent:
        return places
    present = {
        one: place for one, place in zip(match.players, places, strict=True) if one not in match.absent
    }
    return tuple(
        1 + sum(other < present[player] for other in present.values()) if player in present else 0
        for player in match.players
    )


def _overturns(history: History) -> Iterator[Overturn]:
    for dispute in history.record.disputes:
        for index, ruling in enumerate(dispute.rulings):
            before, after = (places_in(history.as_of(one).record) for one in (ruling.since, ruling.version))
            if before != after:
                reason = history.texts.fill(ruling.reason)
                yield Overturn(dispute.id, index > 0, reason, before, after, ruling.version)


def _offences(history: History) -> Iterator[Offence]:
    record = history.record
    for dispute in record.disputes:
        for ruling in (one for one in dispute.rulings if record.state_of(dispute, one) == "in force"):
            for remedy in ruling.remedies:
                if isinstance(remedy, Warn | Penalise):
                    seat, reason = record.setup.seats.index(remedy.seat), history.texts.fill(ruling.reason)
                    version = dispute.remarks[0].version
                    yield Offence(seat, dispute.id, isinstance(remedy, Penalise), reason, version)
