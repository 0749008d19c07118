"""What a live stream says. The front decides when; this is the same for every watcher of one link."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

import msgspec

from domain.record.events import Played, Revised, evolve
from domain.record.history import History, Placed
from domain.viewpoint import Viewpoint
from replays.frames import next_frame
from service.application import Tablescribe

WATCH = "tablescribe.watch"
OPENING = b"retry: 1000\n\n"
HEARTBEAT = b":\n\n"
EVENTS_AT_ONCE = 500


class Watch(NamedTuple):
    """A watcher who has been sent everything up to `version`."""

    record_id: UUID
    token: str | None
    viewpoint: str
    version: int


def catch_up(app: Tablescribe, watch: Watch) -> tuple[bytes, Watch]:
    """The next messages for a watcher. The link is checked each time, so revoking it ends the stream."""
    history, link = app.open(watch.record_id, watch.token)
    sight = app.look(history, link, watch.viewpoint)
    until = min(history.record.version, watch.version + EVENTS_AT_ONCE)
    return b"".join(_messages(history, watch.version, until, sight)), watch._replace(version=until)


def _messages(history: History, after: int, until: int, sight: Viewpoint) -> Iterator[bytes]:
    record = history.as_of(after).record
    for recorded in history.events(after, until) if until > after else ():
        before, record, event = record.table, evolve(record, recorded), recorded.event
        if isinstance(event, Played):
            placed = Placed(record.length, event.entry, record.version, recorded.timestamp)
            yield _message(
                record.version, "frame", next_frame(before, placed, sight, history.texts, patch=True)[0]
            )
        elif isinstance(event, Revised):
            yield _message(record.version, "revised", {"fork": event.fork, "length": record.length})
        else:
            yield _message(record.version, "changed", {"kind": event.__struct_config__.tag})


def _message(version: int, kind: str, data: object) -> bytes:
    return b"id: %d\nevent: %b\ndata: %b\n\n" % (version, kind.encode(), msgspec.json.encode(data))
