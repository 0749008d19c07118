"""The ASGI front: it passes every request to Flask, and keeps live streams open without a thread each."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from uuid import UUID

from a2wsgi import WSGIMiddleware
from eventsourcing.persistence import PersistenceError

from domain.errors import TablescribeError
from service import streams
from service.api import create_app
from service.application import Tablescribe
from service.settings import Settings
from service.streams import Watch

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Together these stay below the 15 connections of eventsourcing's SQLite pool.
FLASK_THREADS = 6
STREAM_THREADS = 2
HEARTBEAT_SECONDS = 15
POLL_SECONDS = 0.5


class _Feed:
    """One watched record. Watchers at the same place share one reading of what is new."""

    def __init__(self) -> None:
        self.watchers = 0
        self.changed = asyncio.Event()
        self.readings: dict[Watch, asyncio.Future[tuple[bytes, Watch]]] = {}

    def wake(self) -> None:
        self.changed.set()
        self.changed, self.readings = asyncio.Event(), {}


class Front:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        flask = create_app(tablescribe)

        def wsgi(environ: Any, start_response: Any) -> Iterable[bytes]:
            # Without this, a chunked request reaches Flask with an empty body.
            environ["wsgi.input_terminated"] = True
            return flask(environ, start_response)

        self._flask: Any = WSGIMiddleware(wsgi, workers=FLASK_THREADS)
        self._threads = ThreadPoolExecutor(STREAM_THREADS, "stream")
        self._feeds: dict[UUID, _Feed] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["path"].endswith("/stream") and scope.get("method") == "GET":
            await self._stream(scope, receive, send)
        else:
            await self._flask(scope, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        loop = asyncio.get_running_loop()

        def wake_from_thread(record_id: UUID) -> None:
            if record_id in self._feeds:
                loop.call_soon_threadsafe(self._wake, record_id)

        self._tablescribe.store.listeners.append(wake_from_thread)
        self._tablescribe.statistics.start()
        poller = asyncio.create_task(self._poll())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        poller.cancel()
        self._threads.shutdown()
        self._tablescribe.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _wake(self, record_id: UUID) -> None:
        if feed := self._feeds.get(record_id):
            feed.wake()

    async def _poll(self) -> None:
        """Notices what other processes write, and keeps idle connections alive."""
        loop, events = asyncio.get_running_loop(), self._tablescribe.database.events
        seen, last_heartbeat = None, loop.time()
        while True:
            with suppress(PersistenceError):
                newest = await loop.run_in_executor(self._threads, events.max_notification_id)
                if newest != seen or loop.time() - last_heartbeat > HEARTBEAT_SECONDS:
                    seen, last_heartbeat = newest, loop.time()
                    for feed in self._feeds.values():
                        feed.wake()
            await asyncio.sleep(POLL_SECONDS)

    async def _stream(self, scope: Message, receive: Receive, send: Send) -> None:
        """Flask checks the request and sends the backlog. If it leaves a watch, the response stays open."""

        async def keep_open(message: Message) -> None:
            is_watched_body = streams.WATCH in scope and message["type"] == "http.response.body"
            await send({**message, "more_body": True} if is_watched_body else message)

        await self._flask(scope, receive, keep_open)
        if watch := scope.get(streams.WATCH):
            tasks = [
                asyncio.create_task(self._follow(watch, send)),
                asyncio.create_task(_disconnect(receive)),
            ]
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()

    async def _follow(self, watch: Watch, send: Send) -> None:
        loop, feed = asyncio.get_running_loop(), self._feeds.setdefault(watch.record_id, _Feed())
        feed.watchers += 1
        last_sent = loop.time()
        try:
            while True:
                changed, readings, before = feed.changed, feed.readings, watch
                if watch not in readings:
                    readings[watch] = loop.run_in_executor(
                        self._threads, streams.catch_up, self._tablescribe, watch
                    )
                body, watch = await asyncio.shield(readings[watch])
                if body or loop.time() - last_sent > HEARTBEAT_SECONDS:
                    await send(
                        {"type": "http.response.body", "body": body or streams.HEARTBEAT, "more_body": True}
                    )
                    last_sent = loop.time()
                if watch.version - before.version < streams.EVENTS_AT_ONCE:
                    await changed.wait()
        except (TablescribeError, PersistenceError):
            # The browser reconnects, and Flask then says what is wrong.
            await send({"type": "http.response.body"})
        finally:
            feed.watchers -= 1
            if not feed.watchers:
                del self._feeds[watch.record_id]


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def create_front() -> Front:
    return Front(Tablescribe(Settings.from_environment()))
