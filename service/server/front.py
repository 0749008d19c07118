"""The ASGI front: it admits requests, passes them to Flask, and keeps streams open without a thread each."""

import asyncio
import gc
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from types import FrameType
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import HTTPException

from tablescribe.domain.referee.plugins import all_games
from tablescribe.service.api import create_app, largest_body, weighing
from tablescribe.service.api.problems import refusal
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.opponent import Opponent
from tablescribe.service.live import streams
from tablescribe.service.live.changes import Changes, Watcher
from tablescribe.service.live.feeds import Feeds, Outlet
from tablescribe.service.live.inboxes import Inbox, Inboxes
from tablescribe.service.live.news import News
from tablescribe.service.live.rates import Rates
from tablescribe.service.monitoring import logs, telemetry
from tablescribe.service.server.bridge import Answer, Message, Receive, Send, answer, environ_of, whole_body
from tablescribe.service.server.connection import OFFER
from tablescribe.service.server.heavy import HeavyRequests
from tablescribe.service.server.lane import Lane
from tablescribe.service.settings import Settings

FLASK_THREADS = 6
PATIENCE_SECONDS = 10
LONGEST_PAUSE_SECONDS = 0.5
OBJECTS_BETWEEN_COLLECTIONS = 10_000
TURN_SECONDS = 0.001
"""A thread's at the interpreter. After each of its queries, a move may wait this long for a busy reader."""


class Front:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        self._flask = create_app(tablescribe)
        self._threads = ThreadPoolExecutor(FLASK_THREADS, "flask")
        # A crowd that comes to watch queues here, and not ahead of the players.
        self._door = ThreadPoolExecutor(1, "door")
        self._lane = Lane(tablescribe)
        self._heavy = HeavyRequests(tablescribe.settings)
        self._rates = Rates(tablescribe.settings.requests_per_second)
        self._feeds = Feeds(tablescribe)
        self._inboxes = Inboxes(tablescribe)
        self._changes = Changes(tablescribe)
        self._news = News(tablescribe, self._rates, self._feeds.wake)
        self._streams: set[asyncio.Task[None]] = set()
        self._is_stopping = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        clock, environ = asyncio.get_running_loop().time, environ_of(scope)
        started = clock()
        response = await self._answer(environ, receive)
        reading = environ.get(streams.READING) if scope["method"] == "GET" else None
        if reading and len(self._streams) >= (most := self._tablescribe.settings.max_streams):
            text = f"This server keeps at most {most:,} streams open."
            response, reading = answer(refusal(429, "streams.too-many", text), environ), None
        telemetry.note_request(environ, response.status, clock() - started)
        if reading and not self._is_stopping:
            await self._stream(response, reading, scope, receive, send)
        else:
            await response.send(send)

    async def _answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        if not self._rates.admit(environ["REMOTE_ADDR"]):
            rate = self._tablescribe.settings.requests_per_second
            text = f"One address may send at most {rate:,} requests a second."
            return answer(refusal(429, "requests.too-many", text), environ)
        try:
            async with whole_body(environ, receive, largest_body(environ["PATH_INFO"])):
                if response := await self._lane.answer(environ):
                    return response
                environ[weighing.MAY_PASS_ON] = True
                response = await self._patiently(environ)
                if environ[weighing.MAY_PASS_ON]:
                    return response
                return await self._heavy.answer(environ, _disconnect(receive))
        except HTTPException as error:
            return answer(refusal(error.code or 400, f"http.{error.code}", error.description or ""), environ)

    async def _patiently(self, environ: WSGIEnvironment) -> Answer:
        """A reader who finds the statistics behind waits here, and holds no thread meanwhile."""
        loop = asyncio.get_running_loop()
        threads = self._door if environ["PATH_INFO"].endswith("/stream") else self._threads
        deadline, pause = loop.time() + PATIENCE_SECONDS, 0.02
        while True:
            response = await loop.run_in_executor(threads, answer, self._flask, environ)
            is_early = response.status == 503 and b'"projections.behind"' in response.body
            if not (is_early and environ["REQUEST_METHOD"] == "GET") or loop.time() > deadline:
                return response
            await asyncio.sleep(pause := min(2 * pause, LONGEST_PAUSE_SECONDS))

    async def _stream(
        self,
        opening: Answer,
        reading: streams.Reading | Inbox | Watcher,
        scope: Message,
        receive: Receive,
        send: Send,
    ) -> None:
        """Flask has checked the request and worded the backlog. What follows comes from the feeds."""

        async def send_more(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        async def follow() -> None:
            await opening.send(send, more=True)
            outlet = Outlet(send_more, scope["state"][OFFER])
            if isinstance(reading, Inbox):
                await self._inboxes.follow(reading, outlet)
            elif isinstance(reading, Watcher):
                await self._changes.follow(reading, outlet)
            else:
                await self._feeds.follow(reading, outlet)

        following, leaving = asyncio.create_task(follow()), asyncio.create_task(_disconnect(receive))
        self._streams.add(following)
        try:
            with telemetry.STREAMS.track_inprogress():
                await asyncio.wait([following, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._streams.remove(following)
            following.cancel()
            leaving.cancel()
        await send({"type": "http.response.body"})

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self._tablescribe.start_following()
        opponent = Opponent(self._tablescribe)
        opponent.start()
        news = asyncio.create_task(self._news.run())
        self._end_streams_when_told_to_stop()
        _make_full_collections_rare()
        sys.setswitchinterval(TURN_SECONDS)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        news.cancel()
        with suppress(asyncio.CancelledError):
            await news
        self._lane.close()
        self._threads.shutdown()
        self._door.shutdown()
        self._heavy.close()
        self._feeds.close()
        opponent.close()
        self._tablescribe.close()
        logs.finish()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_when_told_to_stop(self) -> None:
        """ASGI tells of a shutdown only once every response has ended, which a stream never would."""
        loop = asyncio.get_running_loop()

        def on_signal(uvicorns: object, number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._end_streams)
            if callable(uvicorns):
                uvicorns(number, frame)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, partial(on_signal, signal.getsignal(number)))

    def _end_streams(self) -> None:
        self._is_stopping = True
        for stream in self._streams:
            stream.cancel()


def _make_full_collections_rare() -> None:
    """Each stops every request while it walks the heap. What start-up made stays for good, games included."""
    all_games()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def create_front() -> Front:
    settings = Settings.from_environment()
    logs.start(settings.log_level)
    return Front(Tablescribe(settings))
