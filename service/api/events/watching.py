"""Routes that read an event."""

from typing import Any
from uuid import UUID

from flask import Response
from marshmallow import fields, validate
from msgspec import Struct

from tablescribe.domain.events.tie_breaks import TIE_BREAKS
from tablescribe.service.api import context
from tablescribe.service.api.events.context import EVENT, caller_of, seen_by
from tablescribe.service.api.fields import MAX_PAGE, TokenQuery, whole_number
from tablescribe.service.api.responses import Routes, download, event_stream
from tablescribe.service.app.access import Link
from tablescribe.service.app.events import views
from tablescribe.service.app.events.exports import EXPORTS
from tablescribe.service.app.events.views import (
    EventCard,
    EventDetail,
    EventRound,
    EventStandings,
    TieBreakName,
)
from tablescribe.service.live import changes

blueprint = Routes("standings", __name__, description="An event's pairings and standings, live or as files.")


class EventListQuery(TokenQuery):
    start = whole_number(load_default=0)
    limit = whole_number(1, MAX_PAGE, load_default=50)


class EventExportQuery(TokenQuery):
    format = fields.String(
        load_default="csv",
        validate=validate.OneOf(list(EXPORTS)),
        metadata={
            "description": "`csv` has the standings, and `pairings` every round's tables, also as CSV."
        },
    )


class EventStreamQuery(TokenQuery):
    own = fields.Boolean(load_default=False, metadata={"description": "Only a player's table and the clock."})


class HeldEvent(Struct):
    event: EventCard
    links: list[Link]


class EventList(Struct):
    """`held` are those to which the caller, if signed in, holds a link. `tie_breaks` are all there are."""

    events: list[EventCard]
    held: list[HeldEvent]
    tie_breaks: list[TieBreakName]


@blueprint.get("/events")
@blueprint.arguments(EventListQuery, location="query")
@blueprint.answers(EventList)
def list_events(query: dict[str, Any]) -> EventList:
    """The listed events, latest first; or with the admin key, all of them"""
    app, person = context.tablescribe(), context.person()
    store, held = app.events.store, app.people.links_held(person, "event") if person else {}
    ids = store.ids(not context.is_admin(), query["start"], query["limit"])
    own = [HeldEvent(views.card_of(store.get(one)), links) for one, links in held.items()]
    return EventList([views.card_of(store.get(one)) for one in ids], own, views.named(TIE_BREAKS))


@blueprint.get(EVENT)
@blueprint.answers(EventDetail)
def get_event(event_id: UUID) -> EventDetail:
    """An event's terms, players, current round, standings and clock, and a player's own table"""
    app, event, link, _ = caller_of(event_id)
    return views.detail_of(app, event, link)


@blueprint.get(f"{EVENT}/standings")
@blueprint.answers(EventStandings)
def get_event_standings(event_id: UUID) -> EventStandings:
    """The standings, with their tie-breaks and any result that has changed"""
    return views.standings_in(seen_by(caller_of(event_id)))


@blueprint.get(f"{EVENT}/rounds/<int:n>")
@blueprint.answers(EventRound)
def get_round(event_id: UUID, n: int) -> EventRound:
    """A round's tables, with their results so far"""
    return views.round_in(seen_by(caller_of(event_id)), n)


@blueprint.get(f"{EVENT}/export")
@blueprint.arguments(EventExportQuery, location="query")
@blueprint.answers_with("text/csv", "text/plain")
def export_event(query: dict[str, Any], event_id: UUID) -> Response:
    """Download the standings or the pairings as CSV, or a two-player event as TRF"""
    form = EXPORTS[query["format"]]
    text = form.write(seen_by(caller_of(event_id)))
    return download(text.encode(), form.mimetype, f"{event_id}{form.suffix}")


@blueprint.get(f"{EVENT}/stream")
@blueprint.arguments(EventStreamQuery, location="query")
@blueprint.answers_with("text/event-stream")
def stream_event(query: dict[str, Any], event_id: UUID) -> Response:
    """Follow an event live, as Server-Sent Events

    `changed` comes once on connecting, and then whenever what this link is shown has changed.
    """
    link = caller_of(event_id).link
    return event_stream(changes.Watcher(event_id, context.token(), link, query["own"]))
