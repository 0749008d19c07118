"""The moves' own lane. They queue behind no reader, and those that come during one commit share the next."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

from eventsourcing.persistence import PersistenceError

from tablescribe.service.api import plain_moves
from tablescribe.service.api.problems import database_failure
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.server.bridge import Answer, answer

MOST_TOGETHER = 32
STALLED_SECONDS = 0.5
"""Behind a slow plugin or a silent database, those who wait are passed on to Flask."""
_HEADERS = [
    (b"Content-Type", b"application/json"),
    (b"X-Content-Type-Options", b"nosniff"),
    (b"Cache-Control", b"no-store"),
]


class Lane:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        self._thread = ThreadPoolExecutor(1, "moves")
        self._waiting: list[tuple[WSGIEnvironment, asyncio.Future[Answer | None]]] = []
        self._running: asyncio.Task[None] | None = None

    async def answer(self, environ: WSGIEnvironment) -> Answer | None:
        """With None, nothing was stored, and the request is for Flask."""
        if not plain_moves.may_be_one(environ):
            return None
        answered = asyncio.get_running_loop().create_future()
        self._waiting.append((environ, answered))
        if not self._running or self._running.done():
            self._running = asyncio.create_task(self._run())
        response: Answer | None = await answered
        environ["wsgi.input"].seek(0)
        return response

    def close(self) -> None:
        self._thread.shutdown()

    async def _run(self) -> None:
        while moves := self._take(MOST_TOGETHER):
            answering = asyncio.wrap_future(self._thread.submit(self._answers, list(moves.values())))
            while not (await asyncio.wait([answering], timeout=STALLED_SECONDS))[0]:
                for answered in self._take(len(self._waiting)):
                    answered.set_result(None)
            for place, answered in enumerate(moves):
                with suppress(asyncio.InvalidStateError):  # The server is stopping.
                    if error := answering.exception():
                        answered.set_exception(error)
                    else:
                        answered.set_result(answering.result().get(place))

    def _take(self, most: int) -> dict[asyncio.Future[Answer | None], WSGIEnvironment]:
        taken, self._waiting = self._waiting[:most], self._waiting[most:]
        return {answered: environ for environ, answered in taken if not answered.cancelled()}

    def _answers(self, environs: list[WSGIEnvironment]) -> dict[int, Answer]:
        try:
            bodies = plain_moves.enter_together(self._tablescribe, environs)
        except PersistenceError as error:
            # The commit may have landed all the same, so Flask must not make it again.
            return dict.fromkeys(range(len(environs)), answer(database_failure(error), environs[0]))
        return {
            place: Answer(201, [*_HEADERS, (b"Content-Length", b"%d" % len(body))], body)
            for place, body in bodies.items()
        }
