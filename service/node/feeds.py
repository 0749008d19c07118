"""When live streams are fed. No thread waits on a watcher, and nothing is queued for one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from service import streams
from service.application import Tablescribe
from service.streams import Reading, Watch

HEARTBEAT_SECONDS = 15
# Sending costs far more than wording, so moves that come this close together are sent together.
GATHER_SECONDS = 0.12
FAR_BEHIND_EVENTS = 100
log = logging.getLogger(__name__)

Readings = dict[Watch, Reading]


class _Feed:
    """One watched record. Each round reads once for all the watchers who are ready for more."""

    def __init__(self, read: Callable[[list[Reading]], Awaitable[Readings]]) -> None:
        self.version = 0
        self.watchers = 0
        self.changed = asyncio.Event()
        self._ready: list[tuple[Reading, asyncio.Future[Reading | None]]] = []
        self.rounds = asyncio.create_task(self._run(read))

    def after(self, last: Reading, is_in_step: bool) -> asyncio.Future[Reading | None]:
        """The next reading, or None if there will be none."""
        following = asyncio.get_running_loop().create_future()
        self._ready.append((last, following))
        # One who has read alone, or was slow to be ready, may have missed a round.
        if not is_in_step or last.watch.version != self.version:
            self.changed.set()
        return following

    async def _run(self, read: Callable[[list[Reading]], Awaitable[Readings]]) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self.changed.wait()
            self.changed.clear()
            # Until a reading tells the record's version, whoever gets ready has to ask for another round.
            self.version = 0
            started, ready, self._ready = loop.time(), self._ready, []
            readings = await read(list({last.watch: last for last, _ in ready}.values())) if ready else {}
            self.version = max((one.watch.version for one in readings.values()), default=0)
            for last, following in ready:
                if not following.done():
                    following.set_result(readings.get(last.watch))
            await asyncio.sleep(started + GATHER_SECONDS - loop.time())


class Feeds:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        self._feeds: dict[UUID, _Feed] = {}
        self._live = ThreadPoolExecutor(2, "live")
        self._backlog = ThreadPoolExecutor(1, "backlog")

    def wake(self, record_id: UUID) -> None:
        if feed := self._feeds.get(record_id):
            feed.changed.set()

    def close(self) -> None:
        self._live.shutdown()
        self._backlog.shutdown()

    async def follow(self, first: Reading, send: Callable[[bytes], Awaitable[None]]) -> None:
        """Sends what comes after `first`, until its link or the database fails."""
        record_id, audience = first.watch.record_id, self._tablescribe.audience
        if record_id not in self._feeds:
            self._feeds[record_id] = _Feed(lambda readings: self._read(self._live, readings))
        feed = self._feeds[record_id]
        feed.watchers += 1
        audience.join(record_id, first.link.id)
        try:
            await self._feed(feed, first, send)
        finally:
            audience.leave(record_id, first.link.id)
            feed.watchers -= 1
            if not feed.watchers:
                self._feeds.pop(record_id).rounds.cancel()

    async def _feed(self, feed: _Feed, first: Reading, send: Callable[[bytes], Awaitable[None]]) -> None:
        clock = asyncio.get_running_loop().time
        last, last_sent, is_in_step = first, clock(), False
        while True:
            if last.has_more or feed.version - last.watch.version > FAR_BEHIND_EVENTS:
                reading = (await self._read(self._backlog, [last])).get(last.watch)
                is_in_step = False
            else:
                reading = await feed.after(last, is_in_step)
                is_in_step = True
            if reading is None:
                return
            if reading.messages or clock() - last_sent > HEARTBEAT_SECONDS / 2:
                await send(reading.messages or streams.HEARTBEAT)
                last_sent = clock()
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
