"""Routes that run an event: its players, rounds, results and clock."""

from typing import Any
from uuid import UUID

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from tablescribe.domain.events.terms import MAX_ENTRANTS, MAX_MINUTES
from tablescribe.service.api.events.context import EVENT, after, caller_of, seen_by
from tablescribe.service.api.events.founding import MOST_SEATS
from tablescribe.service.api.fields import Words, whole_number
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.events import entrants, results, rounds
from tablescribe.service.app.events.views import EventDetail, EventRound, round_in

blueprint = Routes("rounds", __name__, description="An event's players, rounds, results and clock.")

ENTRANT = f"{EVENT}/entrants/<int:number>"
ROUND = f"{EVENT}/rounds/<int:n>"
RESULT = f"{ROUND}/tables/<int:table>/result"


def _numbers(least: int = 0, most: int = MOST_SEATS, **kwargs: Any) -> fields.List[int]:
    return fields.List(whole_number(1), validate=validate.Length(least, most), **kwargs)


class EntrantsSchema(Schema):
    names = fields.List(Words(), required=True, validate=validate.Length(1, MAX_ENTRANTS))


class EntrantSchema(Schema):
    name = Words()
    withdrawn = fields.Boolean(metadata={"description": "A player may withdraw themselves."})
    next_bye = fields.String(allow_none=True, validate=validate.OneOf(["half-bye", "zero-bye", "full-bye"]))

    @validates_schema
    def _one_change(self, data: dict[str, Any], **_: object) -> None:
        if len(data) != 1:
            raise ValidationError("Give one of `name`, `withdrawn` and `next_bye`.")


class SubstituteSchema(Schema):
    name = Words(required=True, metadata={"description": "Someone new, or with no table in this round."})


class PairingSchema(Schema):
    round = whole_number(1, metadata={"description": "Its number. Asking for it again changes nothing."})


class SwapSchema(Schema):
    players = _numbers(2, 2, required=True)


class SeatingSchema(Schema):
    players = _numbers(2, required=True, metadata={"description": "Their numbers, in seat order."})


class BareResultSchema(Schema):
    places = fields.List(
        _numbers(),
        validate=validate.Length(max=MOST_SEATS),
        metadata={"description": "The players at each place, best first. The rest share the last."},
    )
    drawn = fields.Boolean()
    absent = _numbers(metadata={"description": "Those who forfeit."})


class ClockSchema(Schema):
    running = fields.Boolean()
    minutes = whole_number(0, MAX_MINUTES, metadata={"description": "Sets what is left."})
    add_minutes = whole_number(-MAX_MINUTES, MAX_MINUTES)


@blueprint.post(f"{EVENT}/entrants")
@blueprint.arguments(EntrantsSchema)
@blueprint.answers(EventDetail, 201)
def enter_players(body: dict[str, Any], event_id: UUID) -> EventDetail:
    """Enter players, before the start or late (organiser)"""
    return after(entrants.enter, event_id, body["names"])


@blueprint.patch(ENTRANT)
@blueprint.arguments(EntrantSchema)
@blueprint.answers(EventDetail)
def change_entrant(body: dict[str, Any], event_id: UUID, number: int) -> EventDetail:
    """Rename a player, withdraw them or bring them back, or let them sit out the next round (organiser)"""
    if "name" in body:
        return after(entrants.rename, event_id, number, body["name"])
    if "withdrawn" in body:
        return after(entrants.withdraw, event_id, number, back=not body["withdrawn"])
    return after(entrants.excuse, event_id, number, body["next_bye"])


@blueprint.delete(f"{ENTRANT}/name")
@blueprint.answers(EventDetail)
def remove_entrants_name(event_id: UUID, number: int) -> EventDetail:
    """Erase a player's name from the event and its records (organiser, or that player)"""
    return after(entrants.forget, event_id, number)


@blueprint.post(f"{ENTRANT}/substitute")
@blueprint.arguments(SubstituteSchema)
@blueprint.answers(EventDetail)
def substitute_player(body: dict[str, Any], event_id: UUID, number: int) -> EventDetail:
    """Let a substitute take over a player's seat (organiser)"""
    return after(entrants.substitute, event_id, number, body["name"])


@blueprint.post(f"{EVENT}/rounds")
@blueprint.arguments(PairingSchema, required=False)
@blueprint.answers(EventRound, 201)
def pair_round(body: dict[str, Any], event_id: UUID) -> EventRound:
    """Pair the next round and make its records, all or nothing (organiser)"""
    caller = caller_of(event_id)
    paired = rounds.pair(caller, body.get("round"), serving=True)
    return round_in(seen_by(caller._replace(event=paired)), body.get("round"))


@blueprint.delete(ROUND)
@blueprint.answers(EventDetail)
def unpair_round(event_id: UUID, n: int) -> EventDetail:
    """Take the current round back, if none of its games has begun (organiser)"""
    return after(rounds.unpair, event_id, n)


@blueprint.post(f"{ROUND}/swaps")
@blueprint.arguments(SwapSchema)
@blueprint.answers(EventDetail)
def swap_players(body: dict[str, Any], event_id: UUID, n: int) -> EventDetail:
    """Let two players change places in the current round (organiser)"""
    return after(rounds.swap, event_id, *body["players"], n)


@blueprint.post(f"{ROUND}/tables")
@blueprint.arguments(SeatingSchema)
@blueprint.answers(EventDetail)
def seat_players(body: dict[str, Any], event_id: UUID, n: int) -> EventDetail:
    """Put these players at one table of the current round (organiser)"""
    return after(rounds.seat, event_id, body["players"], n)


@blueprint.put(RESULT)
@blueprint.arguments(BareResultSchema)
@blueprint.answers(EventDetail)
def give_result(body: dict[str, Any], event_id: UUID, n: int, table: int) -> EventDetail:
    """Enter a bare result or a forfeit (organiser, judge). A player's counts once the others give the same"""
    return after(results.give, event_id, n, table, results.BareResult(**body))


@blueprint.delete(RESULT)
@blueprint.answers(EventDetail)
def take_result_back(event_id: UUID, n: int, table: int) -> EventDetail:
    """Take back a bare result or a forfeit (organiser, judge), or deny one that waits for you (player)"""
    return after(results.take_back, event_id, n, table)


@blueprint.post(f"{EVENT}/clock")
@blueprint.arguments(ClockSchema)
@blueprint.answers(EventDetail)
def set_clock(body: dict[str, Any], event_id: UUID) -> EventDetail:
    """Start, stop or set the round's clock (organiser, judge)"""
    return after(rounds.set_clock, event_id, **body)
