"""What nodes tell each other through Redis. It is only ever a hint, and nothing is stored there."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from uuid import UUID

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Malformed
from tablescribe.service.app.audience import Tally
from tablescribe.service.settings import missing_extra

CHANNEL = "tablescribe.1"
RETRY_SECONDS = 0.5
# A node hears its own report every second, so a longer silence means that Redis has hung.
SILENCE_SECONDS = 3
log = logging.getLogger(__name__)


class Wrote(Struct, tag="wrote"):
    node: str
    records: set[UUID]


class Report(Struct, tag="report"):
    """`requests` counts, by address, those since the node's last report."""

    node: str
    watching: Tally
    requests: dict[str, int]


_read = msgspec.json.Decoder(Wrote | Report).decode


class Relay:
    """Whatever is said while Redis is away is dropped."""

    def __init__(self, url: str) -> None:
        try:
            import redis.asyncio
        except ImportError:
            raise missing_extra("Redis", "redis") from None
        try:
            # `_listen` has the one time limit. The client's own would swallow a cancellation on Python 3.11.
            self._redis = redis.asyncio.Redis.from_url(url, socket_timeout=None)
            self._redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError):
            raise Malformed(
                "settings.redis", "TABLESCRIBE_REDIS_URL must be redis://HOST:PORT, or rediss:// for TLS."
            ) from None
        self._failures = (redis.RedisError, OSError)
        self.is_up: bool | None = None
        self._node = token_hex(8)
        self._written: set[UUID] = set()
        self._report: Report | None = None
        self._has_news = asyncio.Event()

    def announce(self, record_id: UUID) -> None:
        if self.is_up:
            self._written.add(record_id)
            self._has_news.set()

    def report(self, watching: Tally, requests: dict[str, int]) -> None:
        self._report = Report(self._node, watching, requests)
        self._has_news.set()

    async def run(self, hear: Callable[[Wrote | Report], None]) -> None:
        this_task = asyncio.current_task()
        # A cancellation that coincides with a failure is lost in the task group.
        while this_task and not this_task.cancelling():
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._speak())
                    tasks.create_task(self._listen(hear))
            except* self._failures as failures:
                if self.is_up is not False:
                    log.warning("Redis is not answering, so this node polls: %r", failures.exceptions[0])
                self.is_up = False
            finally:
                await self._redis.connection_pool.disconnect()
            await asyncio.sleep(RETRY_SECONDS)

    async def _speak(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            news = [Wrote(self._node, self._written) if self._written else None, self._report]
            self._written, self._report = set(), None
            for one in filter(None, news):
                await self._redis.publish(CHANNEL, msgspec.json.encode(one))

    async def _listen(self, hear: Callable[[Wrote | Report], None]) -> None:
        async with self._redis.pubsub() as channel, asyncio.timeout(SILENCE_SECONDS) as silence:
            await channel.subscribe(CHANNEL)
            async for message in channel.listen():
                silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                if not self.is_up:
                    log.info("Redis is answering.")
                    self.is_up = True
                # A newer release may say things that this one does not understand.
                with suppress(msgspec.DecodeError):
                    if message["type"] == "message" and (news := _read(message["data"])).node != self._node:
                        hear(news)
