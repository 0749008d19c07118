"""What a live stream says. `feeds` decides when."""

from collections.abc import Iterable, Iterator
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.events import Played, Recorded, Revised, evolve
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.viewing.frames import next_frame
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe

READING = "tablescribe.reading"
OPENING = b"retry: 1000\n\n"
HEARTBEAT = b":\n\n"
EVENTS_AT_ONCE = 500


class Watch(Struct, frozen=True):
    """A watcher who has been sent everything up to `version`. Equal watches are sent the same bytes."""

    record_id: UUID
    token: str | None
    viewpoint: str
    version: int


class Reading(Struct, frozen=True):
    """Messages for a watcher, and where they leave it: going on from `reached` needs no snapshot."""

    messages: bytes
    watch: Watch
    link: Link
    reached: Record
    has_more: bool


def catch_up(app: Tablescribe, watch: Watch) -> Reading:
    """The first messages for a new watcher."""
    history, link = app.open(watch.record_id, watch.token)
    sight = app.look(history, link, watch.viewpoint)
    return _Reader(history).read(watch, link, sight, history.as_of(watch.version).record)


def go_on(app: Tablescribe, record_id: UUID, readings: Iterable[Reading]) -> dict[Watch, Reading]:
    """What follows each reading. Links are checked each time, and one that no longer works is left out."""
    history = app.store.history(record_id)
    reader, following = _Reader(history), {}
    for last in readings:
        try:
            link = app.holder(history.record, last.watch.token)
            sight = app.look(history, link, last.watch.viewpoint)
        except TablescribeError:
            continue
        following[last.watch] = reader.read(last.watch, link, sight, last.reached)
    return following


class _Reader:
    """Words each run of events once for each viewpoint, however many links take it."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._worded: dict[tuple[str, int], tuple[bytes, Record]] = {}

    def read(self, watch: Watch, link: Link, sight: Viewpoint, start: Record) -> Reading:
        key = (sight.name, start.version)
        if key not in self._worded:
            steps = list(self._steps(start, sight))
            self._worded[key] = b"".join(message for message, _ in steps), steps[-1][1] if steps else start
        messages, reached = self._worded[key]
        has_more = reached.version < self._history.record.version
        return Reading(messages, replace(watch, version=reached.version), link, reached, has_more)

    def _steps(self, record: Record, sight: Viewpoint) -> Iterator[tuple[bytes, Record]]:
        until = min(self._history.record.version, record.version + EVENTS_AT_ONCE)
        for recorded in self._history.events(record.version, until) if until > record.version else ():
            before, record = record, evolve(record, recorded)
            kind, data = self._news(before, record, recorded, sight)
            yield (
                b"id: %d\nevent: %b\ndata: %b\n\n" % (record.version, kind, msgspec.json.encode(data)),
                record,
            )

    def _news(
        self, before: Record, after: Record, recorded: Recorded, sight: Viewpoint
    ) -> tuple[bytes, object]:
        event = recorded.event
        if isinstance(event, Played):
            placed = Placed(after.length, event.entry, after.version, recorded.timestamp)
            return b"frame", next_frame(before.table, placed, sight, self._history.texts, patch=True)[0]
        if isinstance(event, Revised):
            return b"revised", {"fork": event.fork, "length": after.length}
        return b"changed", {"kind": event.__struct_config__.tag}
