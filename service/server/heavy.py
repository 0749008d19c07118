"""Heavy requests. Each is answered whole by a worker process, which opens the database for itself."""

import asyncio
import sys
from collections.abc import Awaitable
from functools import cache, partial
from io import BytesIO
from wsgiref.types import WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import ClientDisconnected

from tablescribe.domain.errors import Unavailable
from tablescribe.service.api import create_app
from tablescribe.service.api.problems import refusal
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.monitoring import logs
from tablescribe.service.server.bridge import Answer, answer
from tablescribe.service.settings import Settings
from tablescribe.service.workers.pool import Workers

MOST_AT_ONCE = 12
"""Running or waiting for a worker."""
LONGEST_SECONDS = 1_800
RETRY_SECONDS = 10


class HeavyRequests:
    """They have workers of their own, so that no export keeps the opponent from moving."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._workers = Workers(settings.work_processes)
        self._room = asyncio.Semaphore(MOST_AT_ONCE)
        # A body waits on disk until a worker is free for it.
        self._free = asyncio.Semaphore(settings.work_processes)

    async def answer(self, environ: WSGIEnvironment, client_leaving: Awaitable[None]) -> Answer:
        leaving = asyncio.ensure_future(client_leaving)
        working = asyncio.create_task(self._answer(environ))
        try:
            await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                return working.result()
            raise ClientDisconnected
        finally:
            working.cancel()
            leaving.cancel()

    def close(self) -> None:
        self._workers.close()

    async def _answer(self, environ: WSGIEnvironment) -> Answer:
        try:
            if self._room.locked():
                text = (
                    f"The server has {MOST_AT_ONCE} large jobs in hand. Try again in {RETRY_SECONDS} seconds."
                )
                raise Unavailable("workers.busy", text)
            async with self._room, self._free:
                return await self._in_a_worker(environ)
        except Unavailable as error:
            return answer(refusal(503, error.code, error.text, RETRY_SECONDS), environ)

    async def _in_a_worker(self, environ: WSGIEnvironment) -> Answer:
        environ["wsgi.input"].seek(0)
        plain = {name: value for name, value in environ.items() if isinstance(value, str)}
        work = partial(_answer_here, self._settings, plain, environ["wsgi.input"].read())
        job = self._workers.submit(work, seconds=LONGEST_SECONDS)
        try:
            return await asyncio.wrap_future(job)
        finally:
            self._workers.abandon(job)


def _answer_here(settings: Settings, environ: WSGIEnvironment, body: bytes) -> Answer:
    return answer(_flask(settings), environ | {"wsgi.input": BytesIO(body), "wsgi.errors": sys.stderr})


@cache
def _flask(settings: Settings) -> Flask:
    logs.start(settings.log_level)
    return create_app(Tablescribe(settings))
