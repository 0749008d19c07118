"""Calling a judge, and the judges' one queue: those calls, and the disputes at the event's tables."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import Conflict, NotFound
from tablescribe.domain.events.changes import Answered, Called, Cautioned
from tablescribe.domain.events.competition import Call, CallState, Competition
from tablescribe.domain.events.reports import Reports
from tablescribe.domain.record.aggregate import Record
from tablescribe.service.app.access import JUDGES, PLAYERS, Link
from tablescribe.service.app.application import Retryable, Tablescribe
from tablescribe.service.app.events.editing import Caller, Edit

MOST_CALLS_A_TABLE = 30


class TableCall(Struct):
    """`state` is null while the table has no call open. `ahead` counts those that wait before it."""

    state: CallState | None
    ahead: int


class EarlierWarning(Struct):
    """One that a ruling gave has its `record` and `dispute`."""

    round: int
    kind: Literal["warning", "penalty"]
    reason: str
    record: UUID | None = None
    dispute: int | None = None


class QueuedPlayer(Struct):
    number: int
    name: str
    warnings: list[EarlierWarning]


class Queued(Struct):
    """`id` is that of the call, or of the dispute in the `record`. `by` is the number of whoever called."""

    kind: Literal["call", "dispute", "appeal"]
    id: int
    round: int
    table: int
    record: UUID | None
    since: datetime
    state: CallState
    by: int | None
    note: str
    players: list[QueuedPlayer]


class JudgeQueue(Struct):
    """The longest wait first. `warned` are all who have a warning or a penalty in this event."""

    queue: list[Queued]
    warned: list[QueuedPlayer]


def call_judge(app: Tablescribe, record: Record, link: Link, note: str, once: Retryable | None) -> TableCall:
    """From a table's record. A table has one call open at a time, so a second tap adds none."""
    caller, entrant = _from_table(app, record, link, once)

    def decide(edit: Edit) -> None:
        round_, match = edit.event.match_recorded_in(record.id)
        earlier = [one for one in edit.event.calls if (one.round, one.table) == (round_.number, match.table)]
        if len(earlier) >= MOST_CALLS_A_TABLE:
            raise Conflict("call.too-many", "This table has called too often. Raise a hand instead.")
        if all(one.state == "done" for one in earlier):
            edit.add(Called(round_.number, match.table, entrant, note, datetime.now(UTC)))

    return call_at(caller.edit(decide), record.id)


def cancel_call(app: Tablescribe, record: Record, link: Link) -> TableCall:
    def decide(edit: Edit) -> None:
        if call := _open_call(edit.event, record.id):
            edit.add(Answered(call.id, "done", link.id))

    return call_at(_from_table(app, record, link, None)[0].edit(decide), record.id)


def call_at(event: Competition, record_id: UUID) -> TableCall:
    if not (call := _open_call(event, record_id)):
        return TableCall(None, 0)
    return TableCall(call.state, sum(one.state == "waiting" for one in event.calls[: call.id - 1]))


def answer(caller: Caller, call: int, state: CallState) -> Competition:
    """Of two judges who take one call, the second is told so."""
    caller.link.require(*JUDGES)

    def decide(edit: Edit) -> None:
        if not 1 <= call <= len(edit.event.calls):
            raise NotFound("call.unknown", f"This event has no call {call}.")
        present = edit.event.calls[call - 1].state
        if state == "taken" and present != "waiting":
            raise Conflict("call.taken", "Another judge has this call, or it was withdrawn.")
        if present not in (state, "done"):
            edit.add(Answered(call, state, caller.link.id))

    return caller.edit(decide)


def warn(caller: Caller, who: int | str, reason: str) -> Competition:
    caller.link.require(*JUDGES)
    number = caller.event.entrant(who).number
    return caller.edit(lambda edit: edit.add(Cautioned(number, reason, caller.link.id)))


def queue_of(app: Tablescribe, event: Competition, link: Link) -> JudgeQueue:
    link.require(*JUDGES)
    reports = app.events.reports(event)
    warnings = defaultdict[int, list[EarlierWarning]](list)
    for player, warning in sorted(_warnings(event, reports), key=lambda pair: pair[1].round):
        warnings[player].append(warning)

    def players(numbers: tuple[int, ...]) -> list[QueuedPlayer]:
        return [QueuedPlayer(one, event.entrants[one].name, warnings.get(one, [])) for one in numbers]

    calls = {(one.round, one.table): one for one in event.calls if one.state != "done"}
    queue: list[Queued] = []
    for round_, match in event.matches():
        where = (round_.number, match.table, match.record)
        if call := calls.get(where[:2]):
            by, here = call.entrant or None, players(match.players)
            queue.append(Queued("call", call.id, *where, call.at, call.state, by, call.note, here))
        for one in reports[match.record].unsettled:
            kind: Literal["appeal", "dispute"] = "appeal" if one.is_appeal else "dispute"
            queue.append(
                Queued(kind, one.dispute, *where, one.at, "waiting", None, "", players(match.players))
            )
    return JudgeQueue(sorted(queue, key=lambda one: one.since), players(tuple(sorted(warnings))))


def _warnings(event: Competition, reports: Reports) -> Iterator[tuple[int, EarlierWarning]]:
    yield from ((one.entrant, EarlierWarning(one.round, "warning", one.note)) for one in event.cautions)
    for round_, match in event.matches():
        for one in reports[match.record].offences:
            kind: Literal["penalty", "warning"] = "penalty" if one.is_penalty else "warning"
            warning = EarlierWarning(round_.number, kind, one.reason, match.record, one.dispute)
            yield match.holder(one.seat, one.version), warning


def _open_call(event: Competition, record_id: UUID) -> Call | None:
    still_open = (one for one in event.calls if one.state != "done")
    at_table = ((call, match) for call in still_open for match in event.round(call.round).matches)
    return next(
        (call for call, match in at_table if (match.table, match.record) == (call.table, record_id)), None
    )


def _from_table(app: Tablescribe, record: Record, link: Link, once: Retryable | None) -> tuple[Caller, int]:
    """The table's event, and the number there of whoever holds the link, or 0."""
    link.require(*PLAYERS)
    if not (seated := app.events.store.seated_at(record.id)):
        raise NotFound("event.none", "This game is part of no event, so there is no judge to call.")
    entrant = next((number for number, seat in seated.seats.items() if seat == link.seat), 0)
    return Caller(app, app.events.store.get(seated.event), link, once), entrant
