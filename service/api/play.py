"""Routes for playing and replaying one record."""

from typing import Any
from uuid import UUID

from flask import Response, request
from marshmallow import Schema, ValidationError, validates_schema
from msgspec import Struct

from tablescribe.domain.errors import Malformed
from tablescribe.domain.record.main_line import frame_of
from tablescribe.replays.viewing.frames import Frame, SeenEntry, frame_at, frames, seen_entry
from tablescribe.service.api import context
from tablescribe.service.api.fields import (
    MAX_PAGE,
    ActionSchema,
    Several,
    VersionedViewQuery,
    ViewQuery,
    notation,
    whole_number,
)
from tablescribe.service.api.responses import Routes, event_stream
from tablescribe.service.app.entering import MAX_BATCH, Entered, Questions, enter, open_questions
from tablescribe.service.live import streams

blueprint = Routes("play", __name__, description="Entries, open questions, frames and the live stream.")


class NewEntriesSchema(Schema):
    text = notation(metadata={"description": "Lines of notation.", "example": "note Good game."})
    actions = Several(ActionSchema, 1, MAX_BATCH)
    version = whole_number(
        1,
        metadata={"description": "The version that you last saw. The write is refused if play has moved on."},
    )

    @validates_schema
    def _one_source(self, data: dict[str, Any], **_: object) -> None:
        if ("text" in data) == ("actions" in data):
            raise ValidationError("Give either `text` or `actions`.")


class PageQuery(VersionedViewQuery):
    start = whole_number(load_default=0, metadata={"description": "The first frame's number."})
    limit = whole_number(1, MAX_PAGE, load_default=200)


class FramesQuery(PageQuery):
    entry = whole_number(metadata={"description": "Start at this entry's frame, if it is on the main line."})


class StreamQuery(ViewQuery):
    since = whole_number(
        1, load_default=None, metadata={"description": "As `Last-Event-ID`, which overrides it."}
    )


class EntryPage(Struct):
    version: int
    length: int
    entries: list[SeenEntry]


class FramePage(Struct):
    """The first frame is whole, and each later one is a patch on the one before."""

    version: int
    length: int
    viewpoint: str
    frames: list[Frame]


@blueprint.post("/records/<uuid:record_id>/entries")
@blueprint.arguments(NewEntriesSchema)
@blueprint.answers(Entered, 201)
def add_entries(body: dict[str, Any], record_id: UUID) -> Entered:
    """Add one entry or a batch, all or nothing"""
    history, link = context.opened(record_id)
    given = body["text"] if "text" in body else body["actions"]
    return enter(context.tablescribe(), history, link, given, body.get("version"), context.retryable(link))


@blueprint.get("/records/<uuid:record_id>/entries")
@blueprint.arguments(PageQuery, location="query")
@blueprint.answers(EntryPage)
def list_entries(query: dict[str, Any], record_id: UUID) -> EntryPage:
    """The entries of the main line, with their verdicts"""
    history, sight = context.viewing(record_id, query)
    before = max(query["start"] - 1, 0)
    seen = [
        seen_entry(placed, sight, history.texts)
        for placed in history.entries(before, before + query["limit"])
    ]
    return EntryPage(history.record.version, history.record.length, seen)


@blueprint.get("/records/<uuid:record_id>/questions")
@blueprint.arguments(ViewQuery, location="query")
@blueprint.answers(Questions)
def get_questions(query: dict[str, Any], record_id: UUID) -> Questions:
    """What the game waits for, and the legal answers"""
    return open_questions(context.tablescribe(), *context.viewing(record_id, query))


@blueprint.get("/records/<uuid:record_id>/frames/<int:n>")
@blueprint.arguments(VersionedViewQuery, location="query")
@blueprint.answers(Frame)
def get_frame(query: dict[str, Any], record_id: UUID, n: int) -> Frame:
    """The position after `n` entries"""
    history, sight = context.viewing(record_id, query)
    return frame_at(history, n, sight)


@blueprint.get("/records/<uuid:record_id>/frames")
@blueprint.arguments(FramesQuery, location="query")
@blueprint.answers(FramePage)
def list_frames(query: dict[str, Any], record_id: UUID) -> FramePage:
    """A run of frames, for stepping through without round trips"""
    history, sight = context.viewing(record_id, query)
    start = frame_of(history.record.line, query.get("entry", 0)) or query["start"]
    run = frames(history, start, start + query["limit"] - 1, sight)
    return FramePage(history.record.version, history.record.length, sight.name, list(run))


@blueprint.get("/records/<uuid:record_id>/stream")
@blueprint.arguments(StreamQuery, location="query")
@blueprint.answers_with("text/event-stream")
def stream(query: dict[str, Any], record_id: UUID) -> Response:
    """Follow a record live, as Server-Sent Events

    Each event's id is the record's version. `frame` carries the next frame as a patch; `revised` says
    that the main line changed after frame `fork`; `changed` names any other kind of event.
    """
    history, sight = context.viewing(record_id, query)
    resumed = request.headers.get("Last-Event-ID", "").strip()
    if resumed and not (resumed.isascii() and resumed.isdigit() and len(resumed) < 10):
        raise Malformed("stream.position", "Last-Event-ID must be the id of an event of this stream.")
    since = int(resumed or query["since"] or history.record.version)
    watch = streams.Watch(record_id, context.token(), sight.name, max(since, 1))
    backlog = streams.catch_up(context.tablescribe(), watch)
    return event_stream(backlog, backlog.messages)
