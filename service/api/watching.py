"""The route that says who is following a record live."""

from uuid import UUID

from msgspec import Struct

from tablescribe.service.api import context
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.access import ADMIN, ANYONE, Role

blueprint = Routes("watching", __name__, description="Who is following a record live.")


class Watcher(Struct):
    """`link` is the public id of a link, and `streams` how many it has open."""

    link: str
    role: Role
    seat: str
    streams: int


class Watchers(Struct):
    watchers: list[Watcher]


@blueprint.get("/records/<uuid:record_id>/watchers")
@blueprint.answers(Watchers)
def list_watchers(record_id: UUID) -> Watchers:
    """Who has the record's stream open, on any node"""
    app, (history, _) = context.tablescribe(), context.opened(record_id)
    streams = app.audience.of(record_id)
    links = (ADMIN, *app.links.live(history.record), ANYONE)
    return Watchers(
        [Watcher(one.id, one.role, one.seat, streams[one.id]) for one in links if streams[one.id]]
    )
