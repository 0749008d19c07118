"""Routes that start an event, change its terms and issue its links."""

from typing import Any, get_args
from uuid import UUID

from marshmallow import Schema, fields, validate
from msgspec import Struct

from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.terms import MAX_ENTRANTS, MAX_MINUTES, MAX_ROUNDS, System
from tablescribe.domain.events.tie_breaks import TIE_BREAKS
from tablescribe.service.api import context
from tablescribe.service.api.events.context import EVENT, after, caller_of
from tablescribe.service.api.fields import DelaySchema, Word, Words, whole_number
from tablescribe.service.api.imports import EncodingQuery, FilesSchema, uploaded
from tablescribe.service.api.qr_codes import qr_rows
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.access import ADMIN, Issued, Role
from tablescribe.service.app.application import Retryable
from tablescribe.service.app.events import founding
from tablescribe.service.app.events.views import EventDetail

blueprint = Routes("events", __name__, description="Starting a tournament or a league, and its links.")

MOST_SEATS = 50


def _points(**kwargs: Any) -> fields.Float:
    return fields.Float(validate=validate.Range(-(10**6), 10**6), **kwargs)


class EventTermsSchema(Schema):
    rounds = whole_number(0, MAX_ROUNDS, metadata={"description": "With 0, as many as the system needs."})
    minutes = whole_number(0, MAX_MINUTES, metadata={"description": "On each round's clock."})
    listed = fields.Boolean(metadata={"description": "Whether anyone may find it and watch its games."})
    tie_breaks = fields.List(
        Word(), validate=validate.Length(max=len(TIE_BREAKS)), metadata={"example": list(TIE_BREAKS)}
    )
    delay = fields.Nested(DelaySchema)


class NewEventSchema(EventTermsSchema):
    name = Words(required=True)
    game = Word(metadata={"description": "Only a league can do without."})
    system = fields.String(validate=validate.OneOf(get_args(System)), metadata={"default": "swiss"})
    players = fields.List(Words(), validate=validate.Length(max=MAX_ENTRANTS))
    table_size = whole_number(2, MOST_SEATS)
    options = fields.Dict(keys=Word(), values=Words())
    online = fields.Boolean(metadata={"description": "The server rolls the dice and refuses illegal moves."})
    points = fields.List(_points(), metadata={"description": "For a win, a draw and a loss."})
    place_points = fields.List(_points(), validate=validate.Length(max=MOST_SEATS))
    bye_points = _points()
    since = Words(metadata={"description": "The first day of a league's season."})
    until = Words(metadata={"description": "The last day of a league's season."})


class TrfQuery(EncodingQuery):
    game = Word(load_default="", metadata={"default": "chess"})
    listed = fields.Boolean(load_default=False)


class EventLinksSchema(Schema):
    holder = fields.String(validate=validate.OneOf([*founding.HOLDERS, founding.PLAYERS]))
    entrant = whole_number(1, metadata={"description": "One player's number, in place of a `holder`."})
    revoke = fields.Boolean(load_default=False, metadata={"description": "Stop their earlier links."})


class EventLink(Struct):
    """`holder` is a player's name, or `organiser`, `judge` or `spectator`. `rows` are its QR code's.

    A member's link is theirs alone, so it has no `token`: its address opens wherever they are signed in.
    """

    holder: str
    role: Role
    entrant: int | None
    token: str
    url: str
    rows: list[str]


class EventLinks(Struct):
    """Tokens are shown only this once. `warnings` are about a file that was read."""

    id: UUID
    links: list[EventLink]
    warnings: list[str] = []


@blueprint.post("/events")
@blueprint.arguments(NewEventSchema)
@blueprint.answers(EventLinks, 201)
def create_event(body: dict[str, Any]) -> EventLinks:
    """Start a tournament or a league, and get its links"""
    context.require_may_create()
    return _shown(*founding.found(_founder(context.retryable(ADMIN)), founding.NewEvent(**body)))


@blueprint.post("/events/trf")
@blueprint.arguments(FilesSchema, location="files")
@blueprint.arguments(TrfQuery, location="query")
@blueprint.answers(EventLinks, 201)
def import_event(files: dict[str, Any], query: dict[str, Any]) -> EventLinks:
    """Start an event from a TRF file, with the rounds played so far"""
    context.require_may_import()
    file, _ = uploaded(files, query["encoding"])
    once = context.retryable(ADMIN)
    founder = _founder(once and once._replace(content=file.data))
    links = _shown(*founding.import_trf(founder, file, query["game"], query["listed"]))
    links.warnings = file.warnings
    return links


@blueprint.post(f"{EVENT}/evenings")
@blueprint.arguments(NewEventSchema)
@blueprint.answers(EventLinks, 201)
def create_evening(body: dict[str, Any], event_id: UUID) -> EventLinks:
    """Start an event whose games count for this league (organiser)"""
    caller = caller_of(event_id)
    caller.link.require("owner")
    founder = founding.Founder(caller.app, False, caller.event, caller.once, context.person())
    return _shown(*founding.found(founder, founding.NewEvent(**body)))


@blueprint.patch(EVENT)
@blueprint.arguments(EventTermsSchema)
@blueprint.answers(EventDetail)
def change_event(body: dict[str, Any], event_id: UUID) -> EventDetail:
    """Change an event's rounds, clock, tie-breaks, delay or listing (organiser)"""
    return after(founding.amend, event_id, founding.NewTerms(**body))


@blueprint.post(f"{EVENT}/links")
@blueprint.arguments(EventLinksSchema, required=False)
@blueprint.answers(EventLinks, 201)
def issue_event_links(body: dict[str, Any], event_id: UUID) -> EventLinks:
    """Issue fresh links. A player's opens their seat at every table (organiser)"""
    caller, holder = caller_of(event_id), body.get("entrant", body.get("holder"))
    return _shown(caller.event, founding.issue_links(caller, holder, body.get("revoke", False)))


def _founder(once: Retryable | None) -> founding.Founder:
    app = context.tablescribe()
    return founding.Founder(app, context.is_admin() or not app.settings.exposed, None, once, context.person())


def _shown(event: Competition, issued: list[Issued]) -> EventLinks:
    def link(one: Issued) -> EventLink:
        url, entrant = founding.event_url(context.site_url(), event.id, one), int(one.link.seat or 0) or None
        # Choosing the best mask takes most of the time, and there may be hundreds of these.
        rows = qr_rows(url, mask=2)
        return EventLink(founding.holder_of(event, one), one.link.role, entrant, one.token, url, rows)

    return EventLinks(event.id, list(map(link, issued)))
