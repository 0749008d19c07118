"""The route that says who is following a record live."""

from uuid import UUID

from msgspec import Struct

from tablescribe.service.api import context
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.records import Watcher, watchers_of

blueprint = Routes("watching", __name__, description="Who is following a record live.")


class Watchers(Struct):
    watchers: list[Watcher]


@blueprint.get("/records/<uuid:record_id>/watchers")
@blueprint.answers(Watchers)
def list_watchers(record_id: UUID) -> Watchers:
    """Who has the record's stream open, on any node"""
    history, _ = context.opened(record_id)
    return Watchers(watchers_of(context.tablescribe(), history.record))
