"""Routes that create, describe and export records, and manage their links."""

from typing import Any
from uuid import UUID

from flask import Response
from marshmallow import Schema, ValidationError, fields, validate, validates_schema
from msgspec import Struct

from tablescribe.domain.kit.editions import MAX_EDITION_CHARACTERS
from tablescribe.domain.record.history import History
from tablescribe.domain.wording import listed
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game, sent_edition
from tablescribe.service.api import context, repeats, weighing
from tablescribe.service.api.fields import DelaySchema, Several, ViewQuery, Word, Words, bots, notation
from tablescribe.service.api.record_detail import (
    NewLink,
    NewRecord,
    RecordDetail,
    detail_of,
    shown_once,
    to_its_owner,
)
from tablescribe.service.api.responses import Routes, download
from tablescribe.service.app import records
from tablescribe.service.app.access import Link
from tablescribe.service.app.claims import claimable_names
from tablescribe.service.exports.formats import FORMATS, export, record_format

LIGHT_PAGE_EVENTS = 100
blueprint = Routes("records", __name__, description="Records and the links that open them.")


class SeatSchema(Schema):
    id = Word(required=True)
    player = Words(load_default="")


class CaptionsSchema(Schema):
    title = Words()
    event = Words()
    played = Words(
        metadata={"description": "The day, month or year that it was played.", "example": "2026-03-14"}
    )
    listed = fields.Boolean(metadata={"description": "Whether anyone may find and watch it."})


class NewRecordSchema(CaptionsSchema):
    game = Word()
    seats = Several(SeatSchema, 0, 50)
    options = fields.Dict(keys=Word(), values=Words())
    edition = fields.String(
        validate=validate.Length(max=MAX_EDITION_CHARACTERS),
        metadata={"description": "TOML with the printed values that differ from ours."},
    )
    referee = fields.String(validate=validate.OneOf(["enforce", "flag"]), metadata={"default": "enforce"})
    chance = fields.String(validate=validate.OneOf(["server", "table"]), metadata={"default": "server"})
    await_seats = fields.Boolean(
        metadata={"description": "Draw nothing until every seat has mixed in its own randomness."}
    )
    bots = bots()
    text = notation(
        metadata={"description": "A whole `.game` file to import, in place of `game` and its details."}
    )

    @validates_schema
    def _one_source(self, data: dict[str, Any], **_: object) -> None:
        if "text" in data and (extra := sorted(data.keys() - {"text", "edition", "listed"})):
            raise ValidationError(f"A file's header says all this, so leave out: {', '.join(extra)}.")
        if "text" not in data and "game" not in data:
            raise ValidationError("Give `game`, or a whole file as `text`.")


class ChangeRecordSchema(CaptionsSchema):
    players = fields.Dict(keys=Word(), values=Words())
    location = Words()
    rated = fields.Boolean(metadata={"description": "Whether its result counts in leaderboards."})
    delay = fields.Nested(DelaySchema, metadata={"description": "How far behind spectators are kept."})


class HolderSchema(Schema):
    holder = Word(metadata={"description": "A seat, or `owner`, `scribe`, `judge` or `spectator`."})


class ExportQuery(ViewQuery):
    format = Word(
        load_default="game", metadata={"description": f"{listed(FORMATS)}, or one of the record's `formats`."}
    )


class NewLinks(Struct):
    """Tokens are shown only this once."""

    links: list[NewLink]


class LinkList(Struct):
    """`claimed` are the seats that bear members' names. Their new links go to those members alone.

    `held` are those of them that their members have a link to.
    """

    links: list[Link]
    claimed: list[str]
    held: list[str]


@blueprint.post("/records")
@blueprint.arguments(NewRecordSchema)
@blueprint.answers(NewRecord, 201)
def create_record(body: dict[str, Any]) -> NewRecord:
    """Create a record, or import a `.game` file, and get its links"""
    context.require_may_create()
    app = context.tablescribe()
    if "text" in body:
        file = read_game(body["text"], sent_edition(body.get("edition")))
        return to_its_owner(records.added(app, record_of(file, body.get("listed", False), repeats.new_id())))
    seats = [(seat["id"], seat["player"]) for seat in body.pop("seats", ())]
    return to_its_owner(records.create(app, records.NewGame(seats=seats, **body), repeats.new_id()))


@blueprint.get("/records/<uuid:record_id>")
@blueprint.answers(RecordDetail)
def get_record(record_id: UUID) -> RecordDetail:
    """A record's header, and what the caller's link may do"""
    return detail_of(*context.tablescribe().glance(record_id, context.token()))


@blueprint.patch("/records/<uuid:record_id>")
@blueprint.arguments(ChangeRecordSchema)
@blueprint.answers(RecordDetail)
def change_record(body: dict[str, Any], record_id: UUID) -> RecordDetail:
    """Change a record's title, event, date or players, whether it is listed, or its delay (owner)"""
    history, link = context.opened(record_id)
    changed = records.recaption(context.tablescribe(), history, link, records.NewCaptions(**body))
    return detail_of(changed, link)


@blueprint.post("/records/<uuid:record_id>/withdraw")
@blueprint.answers(RecordDetail)
def withdraw_record(record_id: UUID) -> RecordDetail:
    """Take a record that was entered by mistake out of every list and statistic (owner)"""
    _, link = context.opened(record_id)
    return detail_of(records.withdraw(context.tablescribe(), record_id, link), link)


@blueprint.post("/records/<uuid:record_id>/restore")
@blueprint.answers(RecordDetail)
def restore_record(record_id: UUID) -> RecordDetail:
    """Put a withdrawn record back (owner)"""
    _, link = context.opened(record_id)
    restored = records.withdraw(context.tablescribe(), record_id, link, withdrawn=False)
    return detail_of(restored, link)


@blueprint.get("/records/<uuid:record_id>/export")
@blueprint.arguments(ExportQuery, location="query")
@blueprint.answers_with(*(form.mimetype for form in FORMATS.values()))
def export_record(query: dict[str, Any], record_id: UUID) -> Response:
    """Download the record as notation, with `?` for what the viewpoint may not see, an archive or a page"""
    history, link = context.opened(record_id)
    weighing.pass_on_if(query["format"] in ("html", "archive") and history.record.version > LIGHT_PAGE_EVENTS)
    form = record_format(query["format"], history.record.setup.game)
    return download(
        export(context.tablescribe(), history, link, form, query["viewpoint"]),
        form.mimetype,
        f"{record_id}{form.suffix}",
    )


@blueprint.get("/records/<uuid:record_id>/links")
@blueprint.answers(LinkList)
def list_links(record_id: UUID) -> LinkList:
    """List the links that still work (owner)"""
    history, link = context.opened(record_id)
    return _link_list(history, records.live_links(context.tablescribe(), history, link))


@blueprint.post("/records/<uuid:record_id>/links")
@blueprint.arguments(HolderSchema, required=False)
@blueprint.answers(NewLinks, 201)
def issue_links(body: dict[str, Any], record_id: UUID) -> NewLinks:
    """Issue a fresh link for every role and seat, or for one (owner)"""
    issued = records.issue_links(context.tablescribe(), *context.opened(record_id), body.get("holder"))
    return NewLinks(shown_once(record_id, issued))


@blueprint.delete("/records/<uuid:record_id>/links/<link_id>")
@blueprint.answers(LinkList)
def revoke_link(record_id: UUID, link_id: str) -> LinkList:
    """Revoke a link (owner)"""
    history, link = context.opened(record_id)
    return _link_list(history, records.revoke_link(context.tablescribe(), history, link, link_id))


def _link_list(history: History, links: list[Link]) -> LinkList:
    people = context.tablescribe().people
    return LinkList(
        links, list(people.seated(claimable_names(history))), list(people.at_their_seats(history))
    )
