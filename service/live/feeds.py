"""When live streams are fed. No thread waits on a watcher, and nothing is queued for one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.live import streams
from tablescribe.service.live.streams import Reading, Watch

HEARTBEAT_SECONDS = 15
# Sending costs far more than wording, so moves that come this close together are sent together.
GATHER_SECONDS = 0.1
FAR_BEHIND_EVENTS = 100
HELD_SECONDS = 1
"""How often a feed looks again while a delay keeps something from a watcher."""
log = logging.getLogger(__name__)

Readings = dict[Watch, Reading]


class Outlet(NamedTuple):
    """A watcher's connection. `send` waits for room in it. `offer` does not, and says whether it sent."""

    send: Callable[[bytes], Awaitable[None]]
    offer: Callable[[bytes], bool]


class _Watcher(NamedTuple):
    offer: Callable[[bytes], bool]
    dropped_out: asyncio.Future[Reading | None]


class _Feed:
    """One watched record. Each round reads once, and sends to all who keep up without waking their tasks."""

    def __init__(self, read: Callable[[list[Reading]], Awaitable[Readings]]) -> None:
        self.version = 0
        self.watchers = 0
        self.changed = asyncio.Event()
        self._groups: dict[Watch, tuple[Reading, list[_Watcher]]] = {}
        self.rounds = asyncio.create_task(self._run(read))

    async def keep_up(self, last: Reading, outlet: Outlet) -> Reading | None:
        """Lasts until a reading needs more than a round can do, and gives it unsent. None ends the stream."""
        watcher = _Watcher(outlet.offer, asyncio.get_running_loop().create_future())
        self._group_at(last).append(watcher)
        # It may have missed a round.
        self.changed.set()
        return await watcher.dropped_out

    def _group_at(self, last: Reading) -> list[_Watcher]:
        return self._groups.setdefault(last.watch, (last, []))[1]

    async def _run(self, read: Callable[[list[Reading]], Awaitable[Readings]]) -> None:
        clock = asyncio.get_running_loop().time
        next_beat = clock() + HEARTBEAT_SECONDS
        while True:
            is_held = any(last.is_held for last, _ in self._groups.values())
            with suppress(TimeoutError):
                async with asyncio.timeout_at(
                    min(next_beat, clock() + HELD_SECONDS) if is_held else next_beat
                ):
                    await self.changed.wait()
            self.changed.clear()
            started, groups, self._groups = clock(), self._groups, {}
            if is_beat := started >= next_beat:
                next_beat = started + HEARTBEAT_SECONDS
            readings = await read([last for last, _ in groups.values()]) if groups else {}
            self.version = max((one.watch.version for one in readings.values()), default=self.version)
            for watch, (_, watchers) in groups.items():
                self._deliver(readings.get(watch), watchers, streams.HEARTBEAT if is_beat else b"")
            await asyncio.sleep(started + GATHER_SECONDS - clock())

    def _deliver(self, reading: Reading | None, watchers: list[_Watcher], filler: bytes) -> None:
        staying = []
        for watcher in watchers:
            if watcher.dropped_out.cancelled():
                continue
            if reading and not reading.has_more and watcher.offer(reading.messages or filler):
                staying.append(watcher)
            else:
                watcher.dropped_out.set_result(reading)
        if reading and staying:
            self._group_at(reading).extend(staying)


class Feeds:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        self._feeds: dict[UUID, _Feed] = {}
        self._live = ThreadPoolExecutor(2, "live")
        self._backlog = ThreadPoolExecutor(1, "backlog")

    def wake(self, record_id: UUID, version: int | None = None) -> None:
        feed = self._feeds.get(record_id)
        if feed and (version is None or version > feed.version):
            feed.changed.set()

    def close(self) -> None:
        self._live.shutdown()
        self._backlog.shutdown()

    async def follow(self, first: Reading, outlet: Outlet) -> None:
        """Sends what comes after `first`, until its link or the database fails."""
        record_id, audience = first.watch.record_id, self._tablescribe.audience
        if record_id not in self._feeds:
            self._feeds[record_id] = _Feed(lambda readings: self._read(self._live, readings))
        feed = self._feeds[record_id]
        feed.watchers += 1
        audience.join(record_id, first.link.id)
        try:
            await self._feed(feed, first, outlet)
        finally:
            audience.leave(record_id, first.link.id)
            feed.watchers -= 1
            if not feed.watchers:
                self._feeds.pop(record_id).rounds.cancel()

    async def _feed(self, feed: _Feed, last: Reading, outlet: Outlet) -> None:
        while True:
            is_far_behind = feed.version - last.watch.version > FAR_BEHIND_EVENTS and not last.is_held
            if last.has_more or is_far_behind:
                reading = (await self._read(self._backlog, [last])).get(last.watch)
            else:
                reading = await feed.keep_up(last, outlet)
            if reading is None:
                return
            await outlet.send(reading.messages)
            last = reading

    async def _read(self, threads: ThreadPoolExecutor, readings: list[Reading]) -> Readings:
        """A failure ends the streams. Browsers then reconnect, and are told what is wrong."""
        loop, record_id = asyncio.get_running_loop(), readings[0].watch.record_id
        try:
            return await loop.run_in_executor(threads, streams.go_on, self._tablescribe, record_id, readings)
        except PersistenceError as error:
            log.error("The database failed: %s", error)
        except Exception:
            log.exception("Could not follow record %s", record_id)
        return {}
