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
    """Messages for a watcher, and where they leave it: going on from `reached` needs no snapshot.

    It `is_held` while the link's delay keeps something back.
    """

    messages: bytes
    watch: Watch
    link: Link
    reached: Record
    has_more: bool
    is_held: bool


def catch_up(app: Tablescribe, watch: Watch) -> Reading:
    """The first messages for a new watcher."""
    history, link = app.open(watch.record_id, watch.token)
    sight, start = app.look(history, link, watch.viewpoint), history.as_of(watch.version).record
    whole = app.store.history(watch.record_id) if history.record.holding else history
    return _Reader(whole).read(watch, link, sight, start)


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
        self._worded: dict[tuple[str, int, int], tuple[bytes, Record]] = {}
        self._reach: dict[str, int] = {}

    def read(self, watch: Watch, link: Link, sight: Viewpoint, start: Record) -> Reading:
        if link.role not in self._reach:
            self._reach[link.role] = link.reach(self._history).record.version
        last = self._reach[link.role]
        key = (sight.name, start.version, last)
        if key not in self._worded:
            steps = list(self._steps(start, last, sight))
            self._worded[key] = b"".join(message for message, _ in steps), steps[-1][1] if steps else start
        messages, reached = self._worded[key]
        has_more, is_held = reached.version < last, last < self._history.record.version
        return Reading(messages, replace(watch, version=reached.version), link, reached, has_more, is_held)

    def _steps(self, record: Record, last: int, sight: Viewpoint) -> Iterator[tuple[bytes, Record]]:
        until = min(last, record.version + EVENTS_AT_ONCE)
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
            return b"frame", next_frame(before.table, placed, sight, self._history.texts)
        if isinstance(event, Revised):
            return b"revised", {"fork": event.fork, "length": after.length}
        return b"changed", {"kind": event.__struct_config__.tag}
