"""The streams of events and of the club. Each says only that something has changed. One round serves all."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from tablescribe.domain.errors import TablescribeError
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.events.lookout import Lookout
from tablescribe.service.live import streams
from tablescribe.service.live.feeds import HEARTBEAT_SECONDS, Outlet

ROUND_SECONDS, LONGEST_REST_SECONDS = 0.25, 2
RESTS = 10
"""A round that took long is followed by a rest so many times longer, so that moves always come first."""
CHANGED = b"event: changed\ndata: {}\n\n"
log = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    """`seen` stands for all that it was last shown, or is None once its link no longer works.

    With no `event_id` it watches the club, and is told of every write.
    """

    event_id: UUID | None
    token: str | None
    link: Link
    only_own_table: bool
    seen: object = ()
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Changes:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        self._watchers: set[Watcher] = set()
        self._rounds: asyncio.Task[None] | None = None
        self._head = 0

    async def follow(self, watcher: Watcher, outlet: Outlet) -> None:
        self._watchers.add(watcher)
        self._rounds = self._rounds or asyncio.create_task(self._run())
        try:
            told = watcher.seen
            while await watcher.woken.wait() and watcher.seen is not None:
                watcher.woken.clear()
                before, told = told, watcher.seen
                await outlet.send(streams.HEARTBEAT if told is before else CHANGED)
        finally:
            self._watchers.remove(watcher)
            if not self._watchers:
                self._rounds.cancel()
                self._rounds = None

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        next_beat = clock() + HEARTBEAT_SECONDS
        while True:
            started = clock()
            if is_beat := started >= next_beat:
                next_beat = started + HEARTBEAT_SECONDS
            try:
                changes = await asyncio.to_thread(self._look, list(self._watchers), is_beat)
            except Exception as error:
                # Browsers then reconnect, and are told what is wrong.
                log.error(
                    "Could not follow an event: %s", error, exc_info=not isinstance(error, PersistenceError)
                )
                changes = dict.fromkeys(self._watchers)
            for watcher in self._watchers if is_beat else changes:
                watcher.seen = changes.get(watcher, watcher.seen)
                watcher.woken.set()
            await asyncio.sleep(min(max(ROUND_SECONDS, RESTS * (clock() - started)), LONGEST_REST_SECONDS))

    def _look(self, watchers: Iterable[Watcher], is_beat: bool) -> dict[Watcher, object]:
        """A link is checked again before it is told of a change, and at each beat."""
        app, changes = self._tablescribe, dict[Watcher, object]()
        before, self._head, lookout = self._head, app.log.head(), Lookout(app)
        for watcher in watchers:
            if self._head == before and watcher.seen and not is_beat:
                continue
            if watcher.event_id is None:
                changes |= {} if watcher.seen == (self._head,) else {watcher: (self._head,)}
                continue
            seen: object = lookout.shown_to(watcher.event_id, watcher.link, watcher.only_own_table)
            try:
                if is_beat or seen != watcher.seen:
                    app.events.open(watcher.event_id, watcher.token)
            except TablescribeError:
                seen = None
            if seen != watcher.seen:
                changes[watcher] = seen
        return changes
