"""Routes that follow the club live, and say who is following a record."""

from uuid import UUID

from flask import Response
from msgspec import Struct

from tablescribe.service.api import context
from tablescribe.service.api.responses import Routes, event_stream
from tablescribe.service.app.access import ANYONE
from tablescribe.service.app.records import Watcher, watchers_of
from tablescribe.service.live import changes

blueprint = Routes("watching", __name__, description="Following live.")


class Watchers(Struct):
    watchers: list[Watcher]


@blueprint.get("/records/<uuid:record_id>/watchers")
@blueprint.answers(Watchers)
def list_watchers(record_id: UUID) -> Watchers:
    """Who has the record's stream open, on any node"""
    history, _ = context.opened(record_id)
    return Watchers(watchers_of(context.tablescribe(), history.record))


@blueprint.get("/stream")
@blueprint.answers_with("text/event-stream")
def stream_club() -> Response:
    """Hear when lists and statistics may have changed, as Server-Sent Events

    `changed` comes once on connecting, and then after any write, at most four times a second.
    """
    return event_stream(changes.Watcher(None, None, ANYONE, only_own_table=False))
