"""How a node learns that a record has changed: from itself, from Redis, and at worst from the database."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.live.rates import Rates
from tablescribe.service.live.relay import Relay, Report, Wrote
from tablescribe.service.monitoring import telemetry

POLL_SECONDS = 0.1
# Even with Redis a node polls: commands announce nothing, and an announcement can be lost.
RELAYED_POLL_SECONDS = 1
REPORT_SECONDS = 1
EVENTS_A_POLL = 10_000

Changed = Callable[[UUID, int | None], None]
"""Is told a record, and the version that it has reached if that is known."""


class News:
    """Calls `changed` on the event loop, at least once for every write by any process."""

    def __init__(self, tablescribe: Tablescribe, rates: Rates, changed: Changed) -> None:
        self._tablescribe, self._rates, self._changed = tablescribe, rates, changed
        redis_url = tablescribe.settings.redis_url
        self._relay = Relay(redis_url) if redis_url else None
        self._position = tablescribe.log.head()

    @property
    def is_relayed(self) -> bool:
        return bool(self._relay and self._relay.is_up)

    async def run(self) -> None:
        loop, listeners = asyncio.get_running_loop(), self._tablescribe.store.listeners

        def wrote_on_a_thread(record_id: UUID) -> None:
            loop.call_soon_threadsafe(self._wrote, record_id)

        listeners.append(wrote_on_a_thread)
        try:
            await asyncio.gather(
                self._poll(), self._report(), *([self._relay.run(self._hear)] if self._relay else [])
            )
        finally:
            listeners.remove(wrote_on_a_thread)

    def _wrote(self, record_id: UUID) -> None:
        telemetry.WRITES.inc()
        self._changed(record_id, None)
        if self._relay:
            self._relay.announce(record_id)

    def _hear(self, news: Wrote | Report) -> None:
        if isinstance(news, Wrote):
            for record_id in news.records:
                self._changed(record_id, None)
        else:
            self._tablescribe.audience.hear(news.node, news.watching)
            self._rates.charge(news.requests)

    async def _report(self) -> None:
        while True:
            requests = self._rates.settle()
            if self._relay:
                self._relay.report(self._tablescribe.audience.here, requests)
                telemetry.REDIS_UP.set(self.is_relayed)
            await asyncio.sleep(REPORT_SECONDS)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(RELAYED_POLL_SECONDS if self.is_relayed else POLL_SECONDS)
            with suppress(PersistenceError):
                versions, self._position = await asyncio.to_thread(
                    self._tablescribe.log.versions_after, self._position, EVENTS_A_POLL
                )
                for record_id, version in versions.items():
                    self._changed(record_id, version)
